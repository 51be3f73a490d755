#include "content/text.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void rp_text_add_bytes(rp_text *text, const char *bytes, size_t size) {
    RP_LIST_RESERVE(*text, text->count + size + 1);
    memcpy(text->items + text->count, bytes, size);
    text->count += (uint32_t)size;
    text->items[text->count] = '\0';
}

void rp_text_add(rp_text *text, const char *string) {
    rp_text_add_bytes(text, string, strlen(string));
}

void rp_text_add_number(rp_text *text, double number) {
    char printed[48];
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(printed, sizeof printed, "%.*g", digits, number);
        if (strtod(printed, NULL) == number) {
            break;
        }
    }
    // The locale's decimal mark may be any character, of several bytes.
    size_t whole_length = strspn(printed, "0123456789e+-");
    rp_text_add_bytes(text, printed, whole_length);
    const char *fraction = strpbrk(printed + whole_length, "0123456789");
    if (fraction != NULL) {
        rp_text_add(text, ".");
        rp_text_add(text, fraction);
    }
}

void rp_text_add_escaped(rp_text *text, const char *string, const char *special) {
    for (const char *at = string; *at != '\0'; at++) {
        if (*at == '\n') {
            rp_text_add(text, "\\n");
        } else if (*at == '\t') {
            rp_text_add(text, "\\t");
        } else if ((unsigned char)*at < ' ' || *at == 0x7f) {
            char escape[8];
            snprintf(escape, sizeof escape, "\\u%04x", (unsigned char)*at);
            rp_text_add(text, escape);
        } else {
            rp_text_add(text, strchr(special, *at) != NULL ? "\\" : "");
            rp_text_add_bytes(text, at, 1);
        }
    }
}

const char *rp_text_finish(rp_text *text, rp_arena *arena) {
    const char *string = rp_arena_copy(arena, text->items, text->count);
    rp_free(text->items);
    *text = (rp_text){0};
    return string;
}
