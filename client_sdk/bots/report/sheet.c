#include "report/sheet.h"

#include "content/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

void rp_sheet_note(rp_sheet *sheet, rp_cell_tone tone, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = rp_arena_format_list(&sheet->arena, format, arguments);
    va_end(arguments);
    *RP_LIST_PUSH(sheet->notes) = (rp_sheet_cell){text, tone};
}

rp_sheet_table *rp_sheet_begin_table(rp_sheet *sheet, const char *title, const char *layout,
                                     const char *const *headings) {
    rp_sheet_table *table = RP_LIST_PUSH(sheet->tables);
    *table = (rp_sheet_table){.title = title, .layout = layout};
    for (; *headings != NULL; headings++) {
        rp_sheet_add(sheet, *headings, RP_CELL_PLAIN);
    }
    return table;
}

void rp_sheet_add(rp_sheet *sheet, const char *text, rp_cell_tone tone) {
    rp_sheet_table *table = &sheet->tables.items[sheet->tables.count - 1];
    *RP_LIST_PUSH(table->cells) = (rp_sheet_cell){text, tone};
}

void rp_sheet_add_figure(rp_sheet *sheet, double value) {
    rp_sheet_add(sheet, rp_figure_text(&sheet->arena, value), RP_CELL_PLAIN);
}

void rp_sheet_add_count(rp_sheet *sheet, uint64_t count) {
    rp_sheet_add(sheet, rp_count_text(&sheet->arena, count), RP_CELL_PLAIN);
}

void rp_sheet_add_verdict(rp_sheet *sheet, rp_run_verdict verdict) {
    rp_sheet_add(sheet, rp_verdict_name(verdict), rp_cell_tone_of(verdict));
}

// With as many digits as it takes to tell a near miss from the limit.
void rp_sheet_add_measured(rp_sheet *sheet, rp_judgement judgement) {
    double value = judgement.value;
    bool is_near = fabs(value - judgement.threshold->limit) < value / 100;
    const char *text = isnan(value) ? "not measured"
                       : is_near    ? rp_arena_format(&sheet->arena, "%.12g", value)
                                    : rp_figure_text(&sheet->arena, value);
    rp_sheet_add(sheet, text, RP_CELL_PLAIN);
}

bool rp_sheet_table_has_rows(const rp_sheet_table *table) {
    return table->cells.count > strlen(table->layout);
}

const char *rp_count_text(rp_arena *arena, uint64_t count) {
    const char *groups = "";
    for (; count >= 1000; count /= 1000) {
        groups = rp_arena_format(arena, ",%03" PRIu64 "%s", count % 1000, groups);
    }
    return rp_arena_format(arena, "%" PRIu64 "%s", count, groups);
}

const char *rp_figure_text(rp_arena *arena, double value) {
    if (!isfinite(value)) {
        return isnan(value) ? "-" : "∞";
    }
    return value < 100 ? rp_arena_format(arena, "%.3g", value)
                       : rp_count_text(arena, (uint64_t)fmin(round(value), RP_LARGEST_TOTAL));
}

const char *rp_quantity_label(rp_arena *arena, const rp_quantity *quantity) {
    return quantity->unit[0] != '\0'
               ? rp_arena_format(arena, "%s (%s)", quantity->title, quantity->unit)
               : quantity->title;
}

rp_cell_tone rp_cell_tone_of(rp_run_verdict verdict) {
    static const rp_cell_tone tones[] = {[RP_VERDICT_PASSED] = RP_CELL_GOOD,
                                         [RP_VERDICT_INCONCLUSIVE] = RP_CELL_DOUBTFUL,
                                         [RP_VERDICT_FAILED] = RP_CELL_BAD};
    return tones[verdict];
}

static int width_of(const char *text) {
    rp_cursor cursor = {.at = (char *)text};
    rp_cursor_advance(&cursor, strlen(text));
    return (int)cursor.place.column;
}

static void print_table(const rp_sheet_table *table, FILE *file) {
    size_t column_count = strlen(table->layout);
    int *widths = rp_allocate(column_count, sizeof *widths);
    for (uint32_t index = 0; index < table->cells.count; index++) {
        int width = width_of(table->cells.items[index].text);
        int *widest = &widths[index % column_count];
        *widest = width > *widest ? width : *widest;
    }
    fprintf(file, "\n%s\n", table->title);
    for (uint32_t index = 0; index < table->cells.count; index++) {
        size_t column = index % column_count;
        const char *text = table->cells.items[index].text;
        int room = widths[column] - width_of(text);
        bool is_number = table->layout[column] == 'n';
        bool is_last = column == column_count - 1;
        fprintf(file, "  %*s%s%*s%s", is_number ? room : 0, "", text,
                is_number || is_last ? 0 : room, "", is_last ? "\n" : "");
    }
    free(widths);
}

void rp_sheet_print(const rp_sheet *sheet, FILE *file) {
    fprintf(file, "%s\n", sheet->title);
    for (uint32_t index = 0; index < sheet->notes.count; index++) {
        const rp_sheet_cell *note = &sheet->notes.items[index];
        fprintf(file, "%s %s\n", note->tone >= RP_CELL_DOUBTFUL ? "!" : " ", note->text);
    }
    for (uint32_t index = 0; index < sheet->tables.count; index++) {
        const rp_sheet_table *table = &sheet->tables.items[index];
        if (!table->is_detail && rp_sheet_table_has_rows(table)) {
            print_table(table, file);
        }
    }
    if (sheet->verdict.text != NULL) {
        fprintf(file, "\n%s\n", sheet->verdict.text);
    }
}

void rp_sheet_release(rp_sheet *sheet) {
    for (uint32_t index = 0; index < sheet->tables.count; index++) {
        free(sheet->tables.items[index].cells.items);
    }
    free(sheet->tables.items);
    free(sheet->notes.items);
    rp_arena_release(&sheet->arena);
}
