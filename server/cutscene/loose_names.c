#include "cutscene/loose_names.h"

#include "content/text.h"

#include <string.h>

// Gives the next character of a loose name, and steps over it.
static char next_loosely(const char *start, const char **at) {
    bool starts_number = *at == start || !rp_is_digit((*at)[-1]);
    while (starts_number && **at == '0' && rp_is_digit((*at)[1])) {
        (*at)++;
    }
    char character = *(*at)++;
    if (character == ' ' || character == '-') {
        return '_';
    }
    return (char)(character >= 'A' && character <= 'Z' ? character | 0x20 : character);
}

const char *rp_loose_name(rp_arena *arena, const char *name) {
    char *loose = rp_arena_take(arena, strlen(name) + 1);
    char *end = loose;
    for (const char *at = name; *at != '\0';) {
        *end++ = next_loosely(name, &at);
    }
    return loose;
}

bool rp_agree_loosely(const char *first, const char *second) {
    const char *first_at = first;
    const char *second_at = second;
    for (char character = 1; character != '\0';) {
        character = next_loosely(first, &first_at);
        if (character != next_loosely(second, &second_at)) {
            return false;
        }
    }
    return true;
}
