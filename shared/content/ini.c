#include "content/ini.h"

#include "base/limits.h"
#include "content/build.h"
#include "content/decode.h"
#include "content/names.h"

#include <string.h>

typedef struct {
    rp_folder *folder;
    rp_cursor cursor;
} ini_reader;

static rp_value *read_fields(ini_reader *reader, uint32_t depth);

static rp_value *fail(ini_reader *reader, rp_place place, const char *cause) {
    rp_report_error(reader->folder->report, place, "%s", cause);
    return NULL;
}

static void skip_blanks(ini_reader *reader) {
    rp_cursor_advance(&reader->cursor, strspn(reader->cursor.at, " \t"));
}

static bool accept(ini_reader *reader, char character) {
    skip_blanks(reader);
    return rp_cursor_accept(&reader->cursor, character);
}

static rp_value *read_bare(ini_reader *reader, const char *stops) {
    skip_blanks(reader);
    rp_cursor start = reader->cursor;
    size_t length = strcspn(start.at, stops);
    rp_cursor_advance(&reader->cursor, length);
    while (length > 0 && rp_is_blank(start.at[length - 1])) {
        length--;
    }
    return rp_value_new_text(reader->folder->arena, start.at, length, start.place);
}

// Unescapes in place.
static rp_value *read_quoted(ini_reader *reader) {
    rp_cursor *cursor = &reader->cursor;
    rp_cursor start = *cursor;
    size_t length = 0;
    rp_cursor_advance(cursor, 1);
    while (!rp_cursor_accept(cursor, '"')) {
        char character = *cursor->at;
        if (character == '\0' || character == '\n') {
            return fail(reader, start.place, "this quote is not closed on its line");
        }
        static const char escapes[] = "\\\"'nrt";
        const char *escape =
            character == '\\' ? memchr(escapes, cursor->at[1], sizeof escapes - 1) : NULL;
        if (escape != NULL) {
            character = "\\\"'\n\r\t"[escape - escapes];
        }
        rp_cursor_advance(cursor, escape != NULL ? 2 : 1);
        start.at[length++] = character;
    }
    return rp_value_new_text(reader->folder->arena, start.at, length, start.place);
}

static rp_value *read_value(ini_reader *reader, uint32_t depth) {
    skip_blanks(reader);
    if (*reader->cursor.at == '"') {
        return read_quoted(reader);
    }
    if (*reader->cursor.at != '(') {
        return read_bare(reader, ",)\n");
    }
    // Some versions of Unreal write a tag as (TagName="A.B").
    const rp_value *fields = read_fields(reader, depth + 1);
    if (fields == NULL) {
        return NULL;
    }
    const rp_value *name = rp_ini_field(fields, "TagName");
    rp_arena *arena = reader->folder->arena;
    return name != NULL ? rp_value_share(arena, name)
                        : rp_value_new_text(arena, "", 0, fields->place);
}

static rp_value *read_fields(ini_reader *reader, uint32_t depth) {
    skip_blanks(reader);
    rp_value *fields = rp_value_new(reader->folder->arena, RP_VALUE_OBJECT, reader->cursor.place);
    if (!accept(reader, '(')) {
        return fail(reader, fields->place, "expected '(' and a list of fields");
    }
    if (depth == RP_MAX_NESTING) {
        return fail(reader, fields->place, "brackets are nested too deep: the limit is 100");
    }
    while (!accept(reader, ')')) {
        if (*reader->cursor.at == '\n' || *reader->cursor.at == '\0') {
            return fail(reader, fields->place, "this '(' is not closed on its line");
        }
        const rp_value *name = read_bare(reader, "=,()\"\n");
        if (!accept(reader, '=')) {
            return fail(reader, name->place, "expected a field, such as Tag=\"A.B\"");
        }
        rp_value *value = read_value(reader, depth);
        if (value == NULL || !rp_folder_spend(reader->folder, 2, name->place)) {
            return NULL;
        }
        rp_value_put(fields, name->text, name->place, value);
        if (!accept(reader, ',') && strchr(")\n", *reader->cursor.at) == NULL) {
            return fail(reader, reader->cursor.place, "expected ',' or ')'");
        }
    }
    return fields;
}

static void read_line(ini_reader *reader, const char *const *keys, rp_value *lines) {
    // '+' adds an entry unless it is there already, and '.' adds it in any case.
    if (!accept(reader, '+')) {
        accept(reader, '.');
    }
    const rp_value *name = read_bare(reader, "=\n");
    for (; *keys != NULL; keys++) {
        if (rp_name_compare(name->text, *keys) == 0 && accept(reader, '=')) {
            rp_value *fields = read_fields(reader, 0);
            if (fields != NULL) {
                rp_value_put(lines, *keys, name->place, fields);
            }
            return;
        }
    }
}

const rp_value *rp_ini_read(rp_folder *folder, const rp_file *file, const char *const *keys) {
    ini_reader reader = {.folder = folder};
    char *text = rp_file_decode(folder, file, RP_UNICODE_OR_WINDOWS_1252, &reader.cursor);
    if (text == NULL) {
        return NULL;
    }
    rp_value *lines = rp_value_new(folder->arena, RP_VALUE_OBJECT, reader.cursor.place);
    while (*reader.cursor.at != '\0' && rp_folder_spend(folder, 1, reader.cursor.place)) {
        read_line(&reader, keys, lines);
        rp_cursor_advance(&reader.cursor, strcspn(reader.cursor.at, "\n"));
        rp_cursor_accept(&reader.cursor, '\n');
    }
    rp_free(text);
    return lines;
}

const rp_value *rp_ini_field(const rp_value *line, const char *name) {
    RP_EACH_VALUE (field, line) {
        if (rp_name_compare(field->key, name) == 0) {
            return field;
        }
    }
    return NULL;
}
