#include "cutscene/document.h"

#include "content/decode.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static const rp_value *parse(rp_document *document, const char *text) {
    rp_transaction *transaction = document->transaction;
    rp_content content = {.arena = &transaction->arena, .report = transaction->report};
    rp_file file = {document->path, rp_transaction_on_disk(transaction, document->path),
                    (const uint8_t *)text, strlen(text)};
    return rp_content_json(&content, &file);
}

// UTF-16 becomes UTF-8. NULL after an error.
static const char *text_of(rp_transaction *transaction, const rp_file *file) {
    if (strlen((const char *)file->bytes) == file->size) {
        return (const char *)file->bytes;
    }
    rp_cursor cursor;
    rp_folder folder = {.arena = &transaction->arena, .report = transaction->report};
    char *decoded = rp_file_decode(&folder, file, RP_UNICODE_ONLY, &cursor);
    const char *text =
        decoded != NULL ? rp_arena_copy(&transaction->arena, decoded, strlen(decoded)) : NULL;
    rp_free(decoded);
    return text;
}

bool rp_document_open(rp_document *document, rp_transaction *transaction, const char *path) {
    *document = (rp_document){.transaction = transaction, .path = path, .text = "{\n}\n"};
    uint32_t earlier_errors = transaction->report->error_count;
    if (rp_transaction_has(transaction, path)) {
        const rp_file *file = rp_transaction_read(transaction, path);
        document->text = file != NULL ? text_of(transaction, file) : NULL;
    }
    if (document->text != NULL) {
        document->root = rp_expect_object(transaction->report, parse(document, document->text));
    }
    return transaction->report->error_count == earlier_errors;
}

const char *rp_locate(const char *text, rp_place place) {
    const char *at = text;
    at += strncmp(at, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
    for (uint32_t line = 1; line < place.line; line++) {
        at += strcspn(at, "\r\n");
        at += at[0] == '\r' && at[1] == '\n' ? 2 : 1;
    }
    for (uint32_t column = 1; column < place.column; column++) {
        do {
            at++;
        } while ((*at & 0xc0) == 0x80);
    }
    return at;
}

// Over blanks, line ends and comments.
static const char *skip_space(const char *at) {
    for (;;) {
        at += strspn(at, " \t\r\n");
        if (strncmp(at, "//", 2) == 0) {
            at += strcspn(at, "\r\n");
        } else if (strncmp(at, "/*", 2) == 0) {
            at = strstr(at + 2, "*/") + 2;
        } else {
            return at;
        }
    }
}

static const char *skip_comma(const char *at) {
    return *skip_space(at) == ',' ? skip_space(at) + 1 : at;
}

static const char *end_of(const rp_document *document, const rp_value *value) {
    if (value->count > 0) {
        return skip_space(skip_comma(end_of(document, value->last))) + 1;
    }
    const char *at = rp_locate(document->text, value->place);
    if (*at == '[' || *at == '{') {
        return skip_space(at + 1) + 1;
    }
    if (*at != '"') {
        return at + strcspn(at, " \t\r\n,]}/");
    }
    for (at++; *at != '"'; at++) {
        at += *at == '\\';
    }
    return at + 1;
}

static const char *start_of(const rp_document *document, const rp_value *value) {
    return rp_locate(document->text, value->key != NULL ? value->key_place : value->place);
}

static const char *start_of_line(const rp_document *document, const char *at) {
    while (at > document->text && at[-1] != '\n' && at[-1] != '\r') {
        at--;
    }
    return at;
}

// A line end as the file has them, and the blanks that start the line of `at`.
static const char *break_like(const rp_document *document, const char *at, const char *deeper) {
    const char *line = start_of_line(document, at);
    return rp_arena_format(&document->transaction->arena, "%s%.*s%s",
                           strstr(document->text, "\r\n") != NULL ? "\r\n" : "\n",
                           (int)strspn(line, " \t"), line, deeper);
}

static void add_value(rp_text *text, rp_arena *arena, const rp_value *value,
                      const char *line_break) {
    for (const char *at = rp_value_print(arena, value); *at != '\0';) {
        size_t length = strcspn(at, "\n");
        rp_text_add_bytes(text, at, length);
        rp_text_add(text, at[length] != '\0' ? line_break : "");
        at += length + (at[length] != '\0');
    }
}

static rp_text text_up_to(const rp_document *document, const char *end) {
    rp_text text = {0};
    rp_text_add_bytes(&text, document->text, (size_t)(end - document->text));
    return text;
}

static void finish(rp_document *document, rp_text *text, const char *rest) {
    rp_text_add(text, rest);
    const char *changed = rp_text_finish(text, &document->transaction->arena);
    const rp_value *root = parse(document, changed);
    if (root != NULL) {
        document->text = changed;
        document->root = root;
        rp_transaction_write(document->transaction, document->path, changed, strlen(changed));
    }
}

static int compare_places(const void *first_item, const void *second_item) {
    rp_place first = ((const rp_replacement *)first_item)->old->place;
    rp_place second = ((const rp_replacement *)second_item)->old->place;
    return first.line != second.line ? (int)first.line - (int)second.line
                                     : (int)first.column - (int)second.column;
}

static void replace_in_order(rp_document *document, const rp_replacement *items, uint32_t count) {
    rp_text text = {0};
    const char *rest = document->text;
    for (uint32_t index = 0; index < count; index++) {
        if (!rp_value_equal(items[index].old, items[index].value)) {
            const char *start = rp_locate(document->text, items[index].old->place);
            rp_text_add_bytes(&text, rest, (size_t)(start - rest));
            add_value(&text, &document->transaction->arena, items[index].value,
                      break_like(document, start, ""));
            rest = end_of(document, items[index].old);
        }
    }
    if (rest != document->text) {
        finish(document, &text, rest);
    }
}

void rp_document_replace(rp_document *document, const rp_value *old, const rp_value *value) {
    replace_in_order(document, &(rp_replacement){old, value}, 1);
}

void rp_document_replace_all(rp_document *document, rp_replacements *replacements) {
    if (replacements->count > 0) {
        qsort(replacements->items, replacements->count, sizeof(rp_replacement), compare_places);
    }
    replace_in_order(document, replacements->items, replacements->count);
    rp_free(replacements->items);
}

// After the last entry and any comment on it; on a line of its own if the container has several.
static void add_entry(rp_document *document, const rp_value *container, const char *key,
                      const rp_value *value) {
    const char *open = rp_locate(document->text, container->place);
    const char *close = end_of(document, container) - 1;
    const rp_value *last = container->last;
    const char *last_end = last != NULL ? end_of(document, last) : open + 1;
    bool is_one_line = start_of_line(document, close) <= open;
    const char *line_break = last != NULL && !is_one_line
                                 ? break_like(document, start_of(document, last), "")
                                 : break_like(document, open, "  ");
    const char *end = close;
    while (end > last_end && strchr(" \t\r\n", end[-1]) != NULL) {
        end--;
    }
    rp_text text = text_up_to(document, last_end);
    rp_text_add(&text, last != NULL && skip_comma(last_end) == last_end ? "," : "");
    rp_text_add_bytes(&text, last_end, (size_t)(end - last_end));
    rp_text_add(&text, last != NULL && is_one_line ? " " : line_break);
    if (key != NULL) {
        rp_text_add(&text, "\"");
        rp_text_add_escaped(&text, key, "\"\\");
        rp_text_add(&text, "\": ");
    }
    add_value(&text, &document->transaction->arena, value, line_break);
    rp_text_add(&text, last == NULL && is_one_line ? break_like(document, open, "") : "");
    finish(document, &text, end);
}

void rp_document_set(rp_document *document, const rp_value *object, const char *key,
                     const rp_value *value) {
    const rp_value *old = rp_value_member(object, key);
    if (old != NULL) {
        rp_document_replace(document, old, value);
    } else {
        add_entry(document, object, key, value);
    }
}

void rp_document_append(rp_document *document, const rp_value *list, const rp_value *value) {
    add_entry(document, list, NULL, value);
}

void rp_document_remove(rp_document *document, const rp_value *old) {
    const char *start = start_of(document, old);
    const char *value_end = end_of(document, old);
    const char *end = skip_comma(value_end);
    const char *before = start;
    while (strchr(" \t\r\n", before[-1]) != NULL) {
        before--;
    }
    const char *line = start_of_line(document, before);
    const char *comment = strstr(line, "//");
    if (comment == NULL || comment >= before) {
        start = end == value_end && before[-1] == ',' ? before - 1 : before;
    }
    rp_text text = text_up_to(document, start);
    finish(document, &text, end);
}

double rp_member_number(const rp_value *object, const char *key) {
    const rp_value *member = rp_value_member(object, key);
    return rp_value_is(member, RP_VALUE_NUMBER) ? member->number : 0;
}

double rp_round_to(double number, int places) {
    double scale = 1;
    for (; places > 0; places--) {
        scale *= 10;
    }
    return round(number * scale) / scale + 0.0;
}

static rp_value *add(rp_value *container, const char *key, rp_value *value) {
    if (container != NULL && key != NULL) {
        rp_value_put(container, key, value->place, value);
    } else if (container != NULL) {
        rp_value_append(container, value);
    }
    return value;
}

rp_value *rp_add_value(rp_arena *arena, rp_value *container, const char *key, rp_value_kind kind) {
    return add(container, key, rp_value_new(arena, kind, (rp_place){"", 1, 1}));
}

rp_value *rp_add_text(rp_arena *arena, rp_value *container, const char *key, const char *text) {
    rp_value *value = rp_add_value(arena, container, key, RP_VALUE_TEXT);
    value->text = rp_text_mend(arena, text);
    return value;
}

rp_value *rp_add_number(rp_arena *arena, rp_value *container, const char *key, double number) {
    rp_value *value = rp_add_value(arena, container, key, RP_VALUE_NUMBER);
    value->number = number;
    return value;
}

rp_value *rp_add_triple(rp_arena *arena, rp_value *container, const char *key,
                        const double *numbers) {
    rp_value *list = rp_add_value(arena, container, key, RP_VALUE_LIST);
    for (int index = 0; index < 3; index++) {
        rp_add_number(arena, list, NULL, numbers[index]);
    }
    return list;
}

rp_value *rp_add_flag(rp_arena *arena, rp_value *container, const char *key, bool flag) {
    rp_value *value = rp_add_value(arena, container, key, RP_VALUE_FLAG);
    value->flag = flag;
    return value;
}

rp_value *rp_add_copy(rp_arena *arena, rp_value *container, const char *key,
                      const rp_value *value) {
    return add(container, key, rp_value_share(arena, value));
}
