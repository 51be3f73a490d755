// What a report says in words and tables, apart from whether a terminal or a browser shows it.
#ifndef RP_BOTS_REPORT_SHEET_H
#define RP_BOTS_REPORT_SHEET_H

#include "report/judgement.h"

#include <stdio.h>

typedef enum { RP_CELL_PLAIN, RP_CELL_GOOD, RP_CELL_DOUBTFUL, RP_CELL_BAD } rp_cell_tone;

typedef struct {
    const char *text;
    rp_cell_tone tone;
} rp_sheet_cell;

typedef struct {
    const char *title;
    const char *layout;           // a letter for each column: 't' for text, 'n' for a number
    bool is_detail;               // which the terminal leaves out, and the page folds away
    RP_LIST(rp_sheet_cell) cells; // row after row, starting with the headings
} rp_sheet_table;

// Ready when zeroed. Its texts are in its arena, or outlive it.
typedef struct {
    rp_arena arena;
    const char *title;
    rp_sheet_cell verdict; // without text in a comparison
    RP_LIST(rp_sheet_cell) notes;
    RP_LIST(rp_sheet_table) tables;
} rp_sheet;

void rp_sheet_note(rp_sheet *sheet, rp_cell_tone tone, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// The headings end with NULL. Cells go to the latest table.
rp_sheet_table *rp_sheet_begin_table(rp_sheet *sheet, const char *title, const char *layout,
                                     const char *const *headings);
void rp_sheet_add(rp_sheet *sheet, const char *text, rp_cell_tone tone);
void rp_sheet_add_figure(rp_sheet *sheet, double value);
void rp_sheet_add_count(rp_sheet *sheet, uint64_t count);
void rp_sheet_add_verdict(rp_sheet *sheet, rp_run_verdict verdict);
void rp_sheet_add_measured(rp_sheet *sheet, rp_judgement judgement);

// Whether it has anything below its headings.
bool rp_sheet_table_has_rows(const rp_sheet_table *table);

// To three significant digits, or to the unit, with commas between thousands. "-" for NAN.
const char *rp_figure_text(rp_arena *arena, double value);
const char *rp_count_text(rp_arena *arena, uint64_t count);

// "Join time (ms)"
const char *rp_quantity_label(rp_arena *arena, const rp_quantity *quantity);

rp_cell_tone rp_cell_tone_of(rp_run_verdict verdict);

void rp_sheet_print(const rp_sheet *sheet, FILE *file);
void rp_sheet_release(rp_sheet *sheet);

#endif
