#include "voice/sheet.h"

#include "disk/reader.h"
#include "disk/walk.h"

#include <string.h>

static bool find_header(rp_table *table) {
    rp_place start = table->header->place;
    while (table->header != NULL && rp_table_column(table, "file") == RP_NO_NAME) {
        table->header = table->header->next;
    }
    if (table->header == NULL) {
        rp_report_error(
            table->report, start,
            "no row has the heading \"file\", for the column that names the recordings");
    }
    return table->header != NULL;
}

bool rp_sheet_read(rp_table *table, const char *path, rp_arena *arena, rp_report *report) {
    rp_files files = {0};
    rp_folder folder = {.arena = arena, .report = report};
    bool is_read = rp_disk_read_file(&files, "", path, report) &&
                   rp_table_read(&folder, files.list.items, table) && find_header(table);
    rp_files_release(&files);
    return is_read;
}

const char *rp_sheet_file(const rp_table *table, const rp_value *row, rp_arena *arena) {
    const rp_value *cell = rp_table_cell(row, rp_table_column(table, "file"));
    char *name = rp_arena_format(arena, "%s", cell != NULL ? cell->text : "");
    for (char *mark = strchr(name, '\\'); mark != NULL; mark = strchr(mark, '\\')) {
        *mark = '/';
    }
    return name;
}
