#include "base/limits.h"
#include "content/build.h"
#include "content/json.h"

#include <stdlib.h>
#include <string.h>

// cJSON reads no further into a number.
enum { MAX_NUMBER_BYTES = 63 };

typedef struct {
    rp_folder *folder;
    rp_cursor cursor;
} json_scanner;

static bool scan_value(json_scanner *scanner, rp_value *value, uint32_t depth);

static bool fail_at(json_scanner *scanner, rp_place place, const char *cause) {
    rp_report_error(scanner->folder->report, place, "%s", cause);
    return false;
}

static bool fail(json_scanner *scanner, const char *cause) {
    return fail_at(scanner, scanner->cursor.place, cause);
}

static bool skip_space(json_scanner *scanner) {
    for (;;) {
        char *at = scanner->cursor.at;
        if (rp_is_blank(*at) || *at == '\n') {
            rp_cursor_advance(&scanner->cursor, 1);
            continue;
        }
        if (at[0] != '/' || (at[1] != '/' && at[1] != '*')) {
            return true;
        }
        size_t length = 2;
        while (at[length] != '\0' &&
               (at[1] == '/' ? at[length] != '\n' : strncmp(at + length, "*/", 2) != 0)) {
            length++;
        }
        if (at[1] == '*' && at[length] == '\0') {
            return fail(scanner, "this comment is never closed");
        }
        length += at[1] == '*' ? 2 : 0;
        rp_cursor_advance(&scanner->cursor, length);
        memset(at, ' ', length);
    }
}

// The code of the \uXXXX that starts the text, or -1.
static long unicode_escape(const char *text) {
    char digits[5] = {0};
    if (text[0] != '\\' || text[1] != 'u') {
        return -1;
    }
    strncpy(digits, text + 2, 4);
    return strspn(digits, "0123456789abcdefABCDEF") == 4 ? strtol(digits, NULL, 16) : -1;
}

static bool scan_escape(json_scanner *scanner) {
    const char *at = scanner->cursor.at;
    if (at[1] != '\0' && strchr("\"\\/bfnrt", at[1]) != NULL) {
        rp_cursor_advance(&scanner->cursor, 2);
        return true;
    }
    long code = unicode_escape(at);
    if (code < 0) {
        return fail(scanner, at[1] == 'u' ? "the escape \\u needs four hexadecimal digits"
                                          : "unknown escape; write a backslash as \\\\");
    }
    if (code == 0) {
        return fail(scanner, "a string cannot hold a NUL character");
    }
    bool is_pair = code >= 0xd800 && code <= 0xdfff;
    if (is_pair) {
        long low = unicode_escape(at + 6);
        if (code >= 0xdc00 || low < 0xdc00 || low > 0xdfff) {
            return fail(scanner, "this escape is half of a surrogate pair");
        }
    }
    rp_cursor_advance(&scanner->cursor, is_pair ? 12 : 6);
    return true;
}

static bool scan_string(json_scanner *scanner) {
    rp_place start = scanner->cursor.place;
    rp_cursor_advance(&scanner->cursor, 1);
    while (!rp_cursor_accept(&scanner->cursor, '"')) {
        unsigned char next = (unsigned char)*scanner->cursor.at;
        if (next == '\0' || next == '\n') {
            return fail_at(scanner, start, "this string is not closed on its line");
        }
        if (next < ' ') {
            return fail(scanner, "a tab or control character in a string must be escaped");
        }
        if (next != '\\') {
            rp_cursor_advance(&scanner->cursor, 1);
        } else if (!scan_escape(scanner)) {
            return false;
        }
    }
    return true;
}

static bool skip_digits(const char **at) {
    const char *start = *at;
    while (rp_is_digit(**at)) {
        (*at)++;
    }
    return *at > start;
}

static bool scan_number(json_scanner *scanner) {
    const char *at = scanner->cursor.at + (*scanner->cursor.at == '-');
    if (at[0] == '0' && rp_is_digit(at[1])) {
        return fail(scanner, "a number cannot have a leading zero");
    }
    if (!skip_digits(&at)) {
        return fail(scanner, "a number must start with a digit, as in 0.5 or -0.5");
    }
    if (*at == '.') {
        at++;
        if (!skip_digits(&at)) {
            return fail(scanner, "a number needs a digit after its point");
        }
    }
    if (*at == 'e' || *at == 'E') {
        at += at[1] == '+' || at[1] == '-' ? 2 : 1;
        if (!skip_digits(&at)) {
            return fail(scanner, "a number needs a digit in its exponent");
        }
    }
    if (at - scanner->cursor.at > MAX_NUMBER_BYTES) {
        return fail(scanner, "this number has too many digits: the limit is 63");
    }
    rp_cursor_advance(&scanner->cursor, (size_t)(at - scanner->cursor.at));
    return true;
}

static bool accept_word(json_scanner *scanner, const char *word) {
    bool is_next = strncmp(scanner->cursor.at, word, strlen(word)) == 0;
    rp_cursor_advance(&scanner->cursor, is_next ? strlen(word) : 0);
    return is_next;
}

static bool scan_key(json_scanner *scanner, rp_value *member) {
    member->key_place = scanner->cursor.place;
    if (*scanner->cursor.at != '"') {
        return fail(scanner, "expected a key in double quotes, or '}'");
    }
    if (!scan_string(scanner) || !skip_space(scanner)) {
        return false;
    }
    if (!rp_cursor_accept(&scanner->cursor, ':')) {
        return fail(scanner, "expected ':' after the key");
    }
    return skip_space(scanner);
}

// Steps over what follows an entry, up to the next entry or the closing bracket.
static bool scan_separator(json_scanner *scanner, char closer) {
    if (!skip_space(scanner)) {
        return false;
    }
    char *comma = scanner->cursor.at;
    if (*comma == closer || *comma == '\0') {
        return true;
    }
    if (!rp_cursor_accept(&scanner->cursor, ',')) {
        return fail(scanner, closer == ']' ? "expected ',' or ']'" : "expected ',' or '}'");
    }
    if (!skip_space(scanner)) {
        return false;
    }
    if (*scanner->cursor.at == closer) {
        *comma = ' ';
    }
    return true;
}

static bool scan_entries(json_scanner *scanner, rp_value *container, uint32_t depth) {
    if (depth == RP_MAX_NESTING) {
        rp_report_error(scanner->folder->report, container->place,
                        "lists and objects are nested more than %d deep", RP_MAX_NESTING);
        return false;
    }
    bool is_list = container->kind == RP_VALUE_LIST;
    char closer = is_list ? ']' : '}';
    if (!skip_space(scanner)) {
        return false;
    }
    while (!rp_cursor_accept(&scanner->cursor, closer)) {
        if (*scanner->cursor.at == '\0') {
            return fail_at(scanner, container->place,
                           is_list ? "this '[' is never closed" : "this '{' is never closed");
        }
        rp_value *entry = rp_value_new(scanner->folder->arena, RP_VALUE_NULL, container->place);
        rp_value_append(container, entry);
        if ((!is_list && !scan_key(scanner, entry)) || !scan_value(scanner, entry, depth + 1) ||
            !scan_separator(scanner, closer)) {
            return false;
        }
    }
    return true;
}

static bool scan_value(json_scanner *scanner, rp_value *value, uint32_t depth) {
    value->place = scanner->cursor.place;
    if (!rp_folder_spend(scanner->folder, 1, value->place)) {
        return false;
    }
    char first = *scanner->cursor.at;
    if (first == '[' || first == '{') {
        value->kind = first == '[' ? RP_VALUE_LIST : RP_VALUE_OBJECT;
        rp_cursor_advance(&scanner->cursor, 1);
        return scan_entries(scanner, value, depth);
    }
    if (first == '"') {
        value->kind = RP_VALUE_TEXT;
        return scan_string(scanner);
    }
    if (rp_is_digit(first) || first == '-' || first == '+' || first == '.') {
        value->kind = RP_VALUE_NUMBER;
        return scan_number(scanner);
    }
    if (accept_word(scanner, "true") || accept_word(scanner, "false")) {
        value->kind = RP_VALUE_FLAG;
        return true;
    }
    return accept_word(scanner, "null") ||
           fail(scanner, "expected a value: a string in double quotes, a number, true, false, "
                         "null, a list or an object");
}

rp_value *rp_json_scan(rp_folder *folder, rp_cursor cursor) {
    json_scanner scanner = {folder, cursor};
    if (!skip_space(&scanner)) {
        return NULL;
    }
    if (*scanner.cursor.at == '\0') {
        fail_at(&scanner, cursor.place, "the file is empty");
        return NULL;
    }
    rp_value *root = rp_value_new(folder->arena, RP_VALUE_NULL, cursor.place);
    if (!scan_value(&scanner, root, 0) || !skip_space(&scanner)) {
        return NULL;
    }
    if (*scanner.cursor.at != '\0') {
        fail(&scanner, "unexpected text after the end of the value");
        return NULL;
    }
    return root;
}
