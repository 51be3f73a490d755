#include "cutscene/frame_numbers.h"

#include "content/read.h"
#include "content/text.h"

#include <string.h>

enum { MOST_FRAME_NUMBER = 10000000, WIDE_DIGIT_BYTES = 3, WIDE_ZERO = 0x90 };

// Steps over the first of the words that the text begins with.
static const char *skip_word(const char *text, const char *const *words) {
    while (*words != NULL && !rp_name_begins_with(text, *words)) {
        words++;
    }
    return *words != NULL ? text + strlen(*words) : text;
}

// Steps over a digit, of half or full width. -1 if none is next.
static int take_digit(const char **at) {
    if (rp_is_digit(**at)) {
        return *(*at)++ - '0';
    }
    int digit = strncmp(*at, "\xef\xbc", 2) == 0 ? (unsigned char)(*at)[2] - WIDE_ZERO : -1;
    if (digit < 0 || digit > 9) {
        return -1;
    }
    *at += WIDE_DIGIT_BYTES;
    return digit;
}

// 48.000 may be 48 or 48,000, so a point before three zeros is left, and then refused.
static const char *skip_thousands_mark(const char *at) {
    const char *next = skip_word(at, RP_WORDS(",", ".", " ", "'", "\xc2\xa0", "\xe2\x80\xaf"));
    return strspn(next, "0123456789") == 3 && strncmp(at, ".000", 4) != 0 ? next : at;
}

const char *rp_scan_frame(const char *text, int32_t *frame) {
    text += strspn(text, " ");
    const char *start = text + (*text == '-');
    const char *at = start;
    int32_t number = 0;
    for (int digit = take_digit(&at); digit >= 0; digit = take_digit(&at)) {
        number = number * 10 + digit;
        if (number > MOST_FRAME_NUMBER) {
            return NULL;
        }
        at = skip_thousands_mark(at);
    }
    if (at == start) {
        return NULL;
    }
    *frame = *text == '-' ? -number : number;
    if ((*at == '.' || *at == ',') && at[1] == '0' && strspn(at + 1, "0") != 3) {
        at += 1 + strspn(at + 1, "0");
    }
    return skip_word(at + strspn(at, " "), RP_WORDS("frames", "frame", "fr", "f"));
}

bool rp_scan_frame_range(const char *text, int32_t *start, int32_t *end) {
    const char *mark = rp_scan_frame(text, start);
    const char *at =
        mark != NULL ? skip_word(mark, RP_WORDS("-", "..", "~", ":", "to", "–", "—", "～", "〜"))
                     : NULL;
    at = at != mark ? rp_scan_frame(at, end) : NULL;
    return at != NULL && *at == '\0';
}
