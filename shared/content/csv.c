#include "content/csv.h"

#include "content/build.h"
#include "content/decode.h"
#include "content/names.h"
#include "content/read.h"

typedef struct {
    rp_folder *folder;
    rp_cursor cursor;
    char separator;
} csv_reader;

// Outside quotes, in the first row that is not empty.
static bool header_has(const char *text, char mark) {
    const char *at = text + strspn(text, " \t\n,");
    while (at > text && at[-1] != '\n') {
        at--;
    }
    for (bool is_quoted = false; *at != '\0' && (is_quoted || *at != '\n'); at++) {
        is_quoted = is_quoted != (*at == '"');
        if (*at == mark && !is_quoted) {
            return true;
        }
    }
    return false;
}

// Steps over Excel's "sep=;" line, if there is one.
static char choose_separator(rp_cursor *cursor, char wanted) {
    char start[sizeof "sep="] = {0};
    strncpy(start, cursor->at, sizeof start - 1);
    const char *named = cursor->at + strlen(start);
    if (rp_name_compare(start, "sep=") == 0 && strspn(named, ";,\t|") > 0) {
        rp_cursor_advance(cursor, strcspn(cursor->at, "\n"));
        return *named;
    }
    if (wanted != 0) {
        return wanted;
    }
    if (header_has(cursor->at, ';')) {
        return ';';
    }
    return header_has(cursor->at, '\t') && !header_has(cursor->at, ',') ? '\t' : ',';
}

static void skip_blanks(csv_reader *reader) {
    while (rp_is_blank(*reader->cursor.at) && *reader->cursor.at != reader->separator) {
        rp_cursor_advance(&reader->cursor, 1);
    }
}

static bool is_at_cell_end(const csv_reader *reader) {
    char next = *reader->cursor.at;
    return next == reader->separator || next == '\n' || next == '\0';
}

// Unquotes in place. Returns where the cell's text ends, or NULL after an error.
static char *read_quoted(csv_reader *reader) {
    rp_cursor *cursor = &reader->cursor;
    rp_place start = cursor->place;
    char *end = cursor->at;
    rp_cursor_advance(cursor, 1);
    while (!rp_cursor_accept(cursor, '"') || *cursor->at == '"') {
        if (*cursor->at == '\0') {
            rp_report_error(reader->folder->report, start, "this quote is never closed");
            return NULL;
        }
        *end++ = *cursor->at;
        rp_cursor_advance(cursor, 1);
    }
    skip_blanks(reader);
    if (!is_at_cell_end(reader)) {
        rp_report_error(reader->folder->report, cursor->place,
                        "unexpected text after the closing quote; write a quote in a cell as \"\"");
        return NULL;
    }
    return end;
}

static rp_value *read_cell(csv_reader *reader) {
    skip_blanks(reader);
    rp_place place = reader->cursor.place;
    const char *start = reader->cursor.at;
    const char *end = start;
    if (*start == '"') {
        end = read_quoted(reader);
    } else {
        for (; !is_at_cell_end(reader); end++) {
            rp_cursor_advance(&reader->cursor, 1);
        }
    }
    if (end == NULL || !rp_folder_spend(reader->folder, 1, place)) {
        return NULL;
    }
    while (start < end && rp_is_blank(*start)) {
        start++;
    }
    while (start < end && rp_is_blank(end[-1])) {
        end--;
    }
    return rp_value_new_text(reader->folder->arena, start, (size_t)(end - start), place);
}

static const rp_value *read_rows(csv_reader *reader, rp_place start) {
    rp_value rows = {0};
    while (*reader->cursor.at != '\0') {
        rp_value *row = rp_value_new(reader->folder->arena, RP_VALUE_LIST, reader->cursor.place);
        bool has_text = false;
        do {
            rp_value *cell = read_cell(reader);
            if (cell == NULL) {
                return NULL;
            }
            has_text = has_text || cell->text[0] != '\0';
            rp_value_append(row, cell);
        } while (rp_cursor_accept(&reader->cursor, reader->separator));
        rp_cursor_accept(&reader->cursor, '\n');
        if (has_text) {
            rp_value_append(&rows, row);
        }
    }
    if (rows.count == 0) {
        rp_report_error(reader->folder->report, start, "the file is empty");
    }
    return rows.first;
}

bool rp_table_read_with(rp_folder *folder, const rp_file *file, char *separator, rp_table *table) {
    csv_reader reader = {.folder = folder};
    char *text = rp_file_decode(folder, file, RP_UNICODE_OR_WINDOWS_1252, &reader.cursor);
    if (text == NULL) {
        return false;
    }
    rp_place start = reader.cursor.place;
    reader.separator = choose_separator(&reader.cursor, *separator);
    *separator = reader.separator;
    table->header = read_rows(&reader, start);
    table->decimal_mark = reader.separator == ';' ? ',' : '.';
    table->report = folder->report;
    rp_free(text);
    return table->header != NULL;
}

bool rp_table_read(rp_folder *folder, const rp_file *file, rp_table *table) {
    return rp_table_read_with(folder, file, &(char){0}, table);
}

uint32_t rp_table_column(const rp_table *table, const char *heading) {
    uint32_t column = 0;
    RP_EACH_VALUE (cell, table->header) {
        if (rp_name_compare(cell->text, heading) == 0) {
            return column;
        }
        column++;
    }
    return RP_NO_NAME;
}

const rp_value *rp_table_cell(const rp_value *row, uint32_t column) {
    RP_EACH_VALUE (cell, row) {
        if (column-- == 0) {
            return cell->text[0] != '\0' ? cell : NULL;
        }
    }
    return NULL;
}

rp_value *rp_table_number(rp_folder *folder, const rp_value *cell, char decimal_mark) {
    if (cell == NULL) {
        return NULL;
    }
    const char *digits = cell->text + (cell->text[0] == '-' || cell->text[0] == '+');
    double number = 0;
    size_t length = rp_scan_number(digits, decimal_mark, &number);
    if (length == 0 || digits[length] != '\0') {
        rp_report_error(folder->report, cell->place, "expected a number such as 1%c5, not \"%s\"%s",
                        decimal_mark, cell->text,
                        decimal_mark == ',' && strchr(digits, '.') != NULL
                            ? ": a table with semicolons has decimal commas"
                            : "");
        return NULL;
    }
    if (!isfinite((float)number)) {
        rp_report_error(folder->report, cell->place, "this number is too large");
        return NULL;
    }
    return rp_value_new_number(folder->arena, cell->text[0] == '-' ? -number : number, cell->place);
}

void rp_table_check_width(const rp_table *table, const rp_value *row) {
    uint32_t column = 0;
    RP_EACH_VALUE (cell, row) {
        if (column++ >= table->header->count && cell->text[0] != '\0') {
            rp_report_error(table->report, cell->place, "this row has more cells than the header");
            return;
        }
    }
}
