#ifndef RP_VIEWER_HUD_UTF8_H
#define RP_VIEWER_HUD_UTF8_H

#include <stdint.h>

enum { RP_REPLACEMENT_CHARACTER = 0xfffd };

// Takes one character from text that is not at its end. Malformed bytes, and characters that
// control a terminal or the direction of text, give RP_REPLACEMENT_CHARACTER.
uint32_t rp_utf8_take_printable(const char **text);

#endif
