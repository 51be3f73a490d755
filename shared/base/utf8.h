// Characters of UTF-8 text that ends with a NUL.
#ifndef RP_BASE_UTF8_H
#define RP_BASE_UTF8_H

#include <stdbool.h>
#include <stdint.h>

// Moves past one character, and gives 0 if it is not well formed.
static inline uint32_t rp_utf8_next(const uint8_t **text) {
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    uint32_t lead = *(*text)++;
    if (lead < 0xc0 || lead >= 0xf8) {
        return lead < 0x80 ? lead : 0;
    }
    uint32_t followers = 1U + (lead >= 0xe0) + (lead >= 0xf0);
    uint32_t character = lead & (0x3fU >> followers);
    for (uint32_t index = 0; index < followers; index++) {
        if ((**text & 0xc0) != 0x80) {
            return 0;
        }
        character = character << 6 | (*(*text)++ & 0x3fU);
    }
    bool is_surrogate = character >= 0xd800 && character < 0xe000;
    return character >= smallest[followers] && character < 0x110000 && !is_surrogate ? character
                                                                                     : 0;
}

#endif
