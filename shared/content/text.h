// Text that is being built, and a cursor that knows its place in text that is being read.
#ifndef RP_CONTENT_TEXT_H
#define RP_CONTENT_TEXT_H

#include "content/report.h"

// Empty when zeroed, and released with rp_free(text.items). A NUL follows whatever has been added.
typedef RP_LIST(char) rp_text;

void rp_text_add_bytes(rp_text *text, const char *bytes, size_t size);
void rp_text_add(rp_text *text, const char *string);

// With digits enough to read back the same, whatever the locale.
void rp_text_add_number(rp_text *text, double number);

// Writes control characters as JSON does, and puts a backslash before those in `special`.
void rp_text_add_escaped(rp_text *text, const char *string, const char *special);

// Moves the text into the arena.
const char *rp_text_finish(rp_text *text, rp_arena *arena);

// A copy that is valid UTF-8, which a path need not be: U+FFFD stands for each stray byte.
const char *rp_text_mend(rp_arena *arena, const char *string);

typedef struct {
    char *at;
    rp_place place;
} rp_cursor;

static inline void rp_cursor_advance(rp_cursor *cursor, size_t size) {
    for (; size > 0; size--) {
        unsigned char byte = (unsigned char)*cursor->at++;
        if (byte == '\n') {
            cursor->place.line++;
            cursor->place.column = 1;
        } else if ((byte & 0xc0) != 0x80) {
            cursor->place.column++;
        }
    }
}

// Steps over the character if it is next.
static inline bool rp_cursor_accept(rp_cursor *cursor, char character) {
    bool is_next = *cursor->at == character;
    rp_cursor_advance(cursor, is_next ? 1 : 0);
    return is_next;
}

static inline bool rp_is_digit(char character) {
    return character >= '0' && character <= '9';
}

static inline bool rp_is_blank(char character) {
    return character == ' ' || character == '\t';
}

#endif
