#include "voice/sheet.h"

#include "disk/reader.h"
#include "disk/sheet.h"

static uint32_t score_header(const rp_value *row) {
    return rp_table_column(&(rp_table){.header = row}, "file") != RP_NO_NAME;
}

bool rp_recording_list_read(rp_table *table, const char *path, rp_arena *arena, rp_report *report) {
    rp_files files = {0};
    rp_sheet sheet = {0};
    bool is_read = rp_disk_read_file(&files, "", path, report) &&
                   rp_sheet_read(&sheet, files.list.items, score_header, arena, report);
    rp_files_release(&files);
    *table = sheet.table;
    if (is_read && table->header == NULL) {
        rp_report_error(
            report, sheet.first_row->place,
            "no row has the heading \"file\", for the column that names the recordings; "
            "at most %d rows may stand above it",
            RP_MAX_ROWS_ABOVE_HEADER);
    }
    return is_read && table->header != NULL;
}

const char *rp_sheet_file(const rp_table *table, const rp_value *row, rp_arena *arena) {
    const rp_value *cell = rp_table_cell(row, rp_table_column(table, "file"));
    return rp_with_forward_slashes(arena, cell != NULL ? cell->text : "");
}
