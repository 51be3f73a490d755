#include "cutscene/list_edit.h"

#include "content/text.h"
#include "cutscene/document.h"

#include <string.h>

typedef struct {
    const rp_list_edit *edit;
    const rp_sheet *sheet;
    rp_text text;
    const char *copied_to;
} list_writer;

const rp_value *rp_list_top(const rp_list *list) {
    return list->sheet.table.header != NULL ? list->sheet.table.header : list->sheet.first_row;
}

void rp_list_edit_set(rp_list_edit *edit, const rp_value *row, uint32_t column, const char *text) {
    *RP_LIST_PUSH(edit->changes) = (rp_cell_change){row, column, text};
}

uint32_t rp_list_edit_column(rp_list_edit *edit, uint32_t column, const char *heading) {
    if (column != RP_NO_NAME) {
        return column;
    }
    const rp_value *top = rp_list_top(edit->list);
    if (edit->list->sheet.table.header == NULL) {
        rp_report_error(edit->transaction->report, top->place,
                        "this list needs a header before it can have the column \"%s\"", heading);
    }
    uint32_t width = 0;
    for (const rp_value *row = top; row != NULL; row = row->next) {
        width = row->count > width ? row->count : width;
    }
    column = width + edit->added_column_count++;
    rp_list_edit_set(edit, top, column, heading);
    return column;
}

// NULL if the cell stays as it is.
static const char *new_text(const rp_list_edit *edit, const rp_value *row, uint32_t column) {
    for (uint32_t index = edit->changes.count; index-- > 0;) {
        const rp_cell_change *change = &edit->changes.items[index];
        if (change->row == row && change->column == column) {
            return change->text;
        }
    }
    return NULL;
}

static uint32_t new_width(const rp_list_edit *edit, const rp_value *row) {
    uint32_t width = row != NULL ? row->count : rp_list_top(edit->list)->count;
    for (uint32_t index = 0; index < edit->changes.count; index++) {
        const rp_cell_change *change = &edit->changes.items[index];
        width = change->row == row && change->column >= width ? change->column + 1 : width;
    }
    return width;
}

static const char *end_of_cell(const rp_sheet *sheet, const char *start) {
    const char *end = start;
    while (*end == '"') {
        end = strchr(end + 1, '"') + 1;
    }
    end += strcspn(end, (char[]){sheet->separator, '\r', '\n', '\0'});
    while (end > start && rp_is_blank(end[-1])) {
        end--;
    }
    return end;
}

static void copy_up_to(list_writer *writer, const char *end) {
    rp_text_add_bytes(&writer->text, writer->copied_to, (size_t)(end - writer->copied_to));
    writer->copied_to = end;
}

static void add_cell(list_writer *writer, const char *text, bool was_quoted) {
    bool is_quoted = was_quoted || strchr(text, writer->sheet->separator) != NULL ||
                     strpbrk(text, "\"\r\n") != NULL;
    rp_text_add(&writer->text, is_quoted ? "\"" : "");
    for (const char *at = text; *at != '\0'; at++) {
        rp_text_add_bytes(&writer->text, at, 1);
        rp_text_add(&writer->text, *at == '"' ? "\"" : "");
    }
    rp_text_add(&writer->text, is_quoted ? "\"" : "");
}

static void add_further_cells(list_writer *writer, const rp_value *row) {
    uint32_t width = new_width(writer->edit, row);
    for (uint32_t column = rp_value_count(row); column < width; column++) {
        const char *text = new_text(writer->edit, row, column);
        rp_text_add_bytes(&writer->text, &writer->sheet->separator, column > 0);
        add_cell(writer, text != NULL ? text : "", false);
    }
}

static void add_line_end(list_writer *writer) {
    const char *first = strpbrk(writer->sheet->text, "\r\n");
    first = first != NULL ? first : "\n";
    rp_text_add_bytes(&writer->text, first, strncmp(first, "\r\n", 2) == 0 ? 2 : 1);
}

static void write_cells(list_writer *writer, const rp_value *row) {
    uint32_t column = 0;
    const char *start = rp_locate(writer->sheet->text, row->place);
    RP_EACH_VALUE (cell, row) {
        while (rp_is_blank(*start) && *start != writer->sheet->separator) {
            start++;
        }
        const char *end = end_of_cell(writer->sheet, start);
        const char *text = new_text(writer->edit, row, column++);
        if (text != NULL && strcmp(text, cell->text) != 0) {
            copy_up_to(writer, start);
            add_cell(writer, text, *start == '"');
            writer->copied_to = end;
        }
        copy_up_to(writer, end);
        start = cell->next != NULL ? strchr(end, writer->sheet->separator) + 1 : end;
    }
    add_further_cells(writer, row);
}

// It takes its line end along, or that of the row before if it has none.
static void skip_row(list_writer *writer, const rp_value *row) {
    const char *start = rp_locate(writer->sheet->text, row->place);
    const char *end = end_of_cell(writer->sheet, rp_locate(writer->sheet->text, row->last->place));
    end += strcspn(end, "\r\n");
    while (*end == '\0' && start > writer->copied_to && strchr("\r\n", start[-1]) != NULL) {
        start--;
    }
    copy_up_to(writer, start);
    writer->copied_to = end + (strncmp(end, "\r\n", 2) == 0 ? 2 : *end != '\0');
}

static void write_row(list_writer *writer, const rp_value *row) {
    const rp_list_edit *edit = writer->edit;
    if (row == edit->neighbour && edit->precedes_neighbour) {
        copy_up_to(writer, rp_locate(writer->sheet->text, row->place));
        add_further_cells(writer, NULL);
        add_line_end(writer);
    }
    write_cells(writer, row);
    if (row == edit->neighbour && !edit->precedes_neighbour) {
        copy_up_to(writer, writer->copied_to + strcspn(writer->copied_to, "\r\n"));
        add_line_end(writer);
        add_further_cells(writer, NULL);
    }
}

static void save(const rp_list_edit *edit, const char *text) {
    rp_transaction *transaction = edit->transaction;
    const rp_list *list = edit->list;
    rp_file file = {.bytes = (const uint8_t *)text, .size = strlen(text)};
    file = rp_file_recode(&transaction->arena, file, "UTF-8", list->sheet.encoding);
    if (file.bytes == NULL) {
        rp_report_error(transaction->report, rp_transaction_place(transaction, list->path),
                        "this list is in %s, which cannot hold the new text; save it as UTF-8",
                        list->sheet.encoding);
    } else {
        rp_transaction_write(transaction, list->path, file.bytes, file.size);
    }
}

void rp_list_edit_finish(rp_list_edit *edit) {
    const rp_sheet *sheet = &edit->list->sheet;
    list_writer writer = {.edit = edit, .sheet = sheet, .copied_to = sheet->text};
    for (const rp_value *row = rp_list_top(edit->list); row != NULL; row = row->next) {
        (row == edit->removed_row ? skip_row : write_row)(&writer, row);
    }
    rp_text_add(&writer.text, writer.copied_to);
    const char *text = rp_text_finish(&writer.text, &edit->transaction->arena);
    if (strcmp(text, sheet->text) != 0) {
        save(edit, text);
    }
    rp_free(edit->changes.items);
}
