// Changing bytes mostly breaks a text's syntax. Most changes here keep it: they put the edge of a
// range, a value of another kind, or another of the input's values in the place of one.
#include "base/hash.h"
#include "base/memory.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);

enum { LONGEST_COPY_BYTES = 1024 };

typedef struct {
    const char *start;
    size_t size;
} span;

static bool is_among(char letter, const char *letters) {
    return letter != '\0' && strchr(letters, letter) != NULL;
}

// Of a number, a string, a list or an object. 0 if none begins there.
static size_t size_of_value(const char *start, const char *end) {
    const char *at = start;
    if (*at == '"') {
        at = memchr(at + 1, '"', (size_t)(end - at) - 1);
        bool is_value = at != NULL && at + 1 < end && at[1] != ':';
        return is_value ? (size_t)(at + 1 - start) : 0;
    }
    for (int depth = 0; is_among(*start, "[{") && at < end; at++) {
        depth += is_among(*at, "[{") - is_among(*at, "]}");
        if (depth == 0) {
            return (size_t)(at + 1 - start);
        }
    }
    for (at = start; at < end && is_among(*at, "0123456789.-");) {
        at++;
    }
    return (size_t)(at - start);
}

// The first one after a random place; it is empty if there is none.
static span any_value(span text, uint32_t *generator) {
    const char *end = text.start + text.size;
    for (const char *at = text.start + rp_random_below(generator, (uint32_t)text.size);
         at + 1 < end; at++) {
        size_t size = is_among(*at, " [,:;\t") ? size_of_value(at + 1, end) : 0;
        if (size > 0) {
            return (span){at + 1, size};
        }
    }
    return (span){text.start, 0};
}

static span any_of(const char *const *texts, uint32_t count, uint32_t *generator) {
    const char *text = texts[rp_random_below(generator, count)];
    return (span){text, strlen(text)};
}

static span replacement_for(span value, span text, uint32_t *generator) {
    static const char *const edges[] = {
        "0",    "0",     "1",    "2",     "-1",    "0.5",   "90",         "180",
        "255",  "256",   "1000", "65535", "65536", "1e6",   "2147483647", "2147483648",
        "1e-9", "1e-40", "1e18", "-1e9",  "3e38",  "-3e38", "4294967295", "9223372036854775807"};
    static const char *const kinds[] = {"[]",      "{}",        "\"\"", "null", "true",
                                        "[0,0,0]", "[0,0,0,0]", "[[]]", "[{}]"};
    if (!is_among(value.start[0], "\"[{") && rp_random_below(generator, 8) != 0) {
        return any_of(edges, RP_COUNT_OF(edges), generator);
    }
    for (int tries = (int)rp_random_below(generator, 16); tries > 0; tries--) {
        span other = any_value(text, generator);
        if (other.size > 0 && other.size <= LONGEST_COPY_BYTES && *other.start == *value.start) {
            return other;
        }
    }
    return any_of(kinds, RP_COUNT_OF(kinds), generator);
}

// Returns 0 if it cannot.
static size_t change_value(char *bytes, size_t size, size_t room, uint32_t *generator) {
    span text = {bytes, size};
    span value = any_value(text, generator);
    span other = value.size > 0 ? replacement_for(value, text, generator) : value;
    if (value.size == 0 || size - value.size + other.size > room) {
        return 0;
    }
    char copy[LONGEST_COPY_BYTES];
    size_t start = (size_t)(value.start - bytes);
    memcpy(copy, other.start, other.size);
    memmove(bytes + start + other.size, value.start + value.size, size - start - value.size);
    memcpy(bytes + start, copy, other.size);
    return size - value.size + other.size;
}

// Judged by one place, so that a file of both kinds is changed in both ways.
static bool seems_text(const uint8_t *bytes, size_t size, uint32_t *generator) {
    const size_t looked_at = 24;
    size_t start = rp_random_below(generator, (uint32_t)size);
    for (size_t index = start; index < size && index < start + looked_at; index++) {
        if (!isprint(bytes[index]) && !isspace(bytes[index])) {
            return false;
        }
    }
    return size > 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed) {
    uint32_t generator = rp_hash_pair(seed, 0);
    bool keeps_syntax = rp_random_below(&generator, 4) != 0 && seems_text(bytes, size, &generator);
    size_t changed = keeps_syntax ? change_value((char *)bytes, size, room, &generator) : 0;
    return changed != 0 ? changed : LLVMFuzzerMutate(bytes, size, room);
}
