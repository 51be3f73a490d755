#include "hud/utf8.h"

#include <stdbool.h>

static bool is_printable(uint32_t code) {
    bool is_control = code < 0x20 || (code >= 0x7f && code < 0xa0);
    bool steers_text = code == 0x200e || code == 0x200f || (code >= 0x2028 && code <= 0x202e) ||
                       (code >= 0x2066 && code <= 0x2069);
    bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
    return !is_control && !steers_text && !is_surrogate && code <= 0x10ffff;
}

uint32_t rp_utf8_take_printable(const char **text) {
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    uint32_t lead = (unsigned char)*(*text)++;
    if ((lead >= 0x80 && lead < 0xc0) || lead >= 0xf8) {
        return RP_REPLACEMENT_CHARACTER;
    }
    int followers = (lead >= 0xc0) + (lead >= 0xe0) + (lead >= 0xf0);
    uint32_t code = lead & 0x7fU >> followers;
    for (int index = 0; index < followers; index++) {
        uint32_t next = (unsigned char)**text;
        if ((next & 0xc0) != 0x80) {
            return RP_REPLACEMENT_CHARACTER;
        }
        code = code << 6 | (next & 0x3f);
        (*text)++;
    }
    return code >= least[followers] && is_printable(code) ? code : RP_REPLACEMENT_CHARACTER;
}
