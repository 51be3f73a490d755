#include "report/page.h"

#include "report/markup.h"
#include "report/plots.h"

#include <string.h>

static const unsigned char style[] = {
#include "style.css.inc"
};

static const char *const tone_classes[] = {[RP_CELL_PLAIN] = "plain",
                                           [RP_CELL_GOOD] = "good",
                                           [RP_CELL_DOUBTFUL] = "doubtful",
                                           [RP_CELL_BAD] = "bad"};

static void write_head(const rp_sheet *sheet, FILE *file) {
    RP_MARKUP(file,
              "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
              "<meta http-equiv=\"Content-Security-Policy\" "
              "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
              "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
              "<title>$</title>\n<style>\n",
              sheet->title);
    fwrite(style, 1, sizeof style, file);
    RP_MARKUP(file, "</style>\n<body>\n<h1>$</h1>\n", sheet->title);
    if (sheet->verdict.text != NULL) {
        RP_MARKUP(file, "<p id=\"verdict\" class=\"$\">$</p>\n", tone_classes[sheet->verdict.tone],
                  sheet->verdict.text);
    }
    fputs("<ul id=\"notes\">\n", file);
    for (uint32_t index = 0; index < sheet->notes.count; index++) {
        const rp_sheet_cell *note = &sheet->notes.items[index];
        RP_MARKUP(file, "<li class=\"$\">$</li>\n", tone_classes[note->tone], note->text);
    }
    fputs("</ul>\n", file);
}

static void write_table(const rp_sheet_table *table, FILE *file) {
    RP_MARKUP(file, table->is_detail ? "<details><summary>$</summary>" : "<section><h2>$</h2>",
              table->title);
    RP_MARKUP(file, "\n<div class=\"table\" tabindex=\"0\"><table aria-label=\"$\">\n<thead>",
              table->title);
    size_t column_count = strlen(table->layout);
    for (uint32_t index = 0; index < table->cells.count; index++) {
        const rp_sheet_cell *cell = &table->cells.items[index];
        size_t column = index % column_count;
        const char *tag = index < column_count ? "th" : "td";
        fputs(index == column_count ? "<tbody>" : "", file);
        fputs(column == 0 ? "<tr>" : "", file);
        RP_MARKUP(file, "<$ class=\"$ $\">$</$>", tag,
                  table->layout[column] == 'n' ? "number" : "text", tone_classes[cell->tone],
                  cell->text, tag);
        fputs(column == column_count - 1 ? "</tr>\n" : "", file);
    }
    fprintf(file, "</table></div></%s>\n", table->is_detail ? "details" : "section");
}

static void write_tables(const rp_sheet *sheet, bool are_details, FILE *file) {
    for (uint32_t index = 0; index < sheet->tables.count; index++) {
        const rp_sheet_table *table = &sheet->tables.items[index];
        if (table->is_detail == are_details && rp_sheet_table_has_rows(table)) {
            write_table(table, file);
        }
    }
}

void rp_load_page_write(const rp_sheet *sheet, const rp_load_record *records, uint32_t count,
                        FILE *file) {
    write_head(sheet, file);
    fputs("<div class=\"tables\">\n", file);
    write_tables(sheet, false, file);
    fputs("</div>\n", file);
    rp_load_plots_write(records, count, file);
    write_tables(sheet, true, file);
    fputs("</body>\n</html>\n", file);
}
