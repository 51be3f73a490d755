// Frames as people and spreadsheets write them.
#ifndef RP_CUTSCENE_FRAME_NUMBERS_H
#define RP_CUTSCENE_FRAME_NUMBERS_H

#include <stdbool.h>
#include <stdint.h>

// A whole number, perhaps with marks between its thousands, ".0" and a unit. Returns what follows,
// or NULL if the text does not start with one.
const char *rp_scan_frame(const char *text, int32_t *frame);

// Whether the whole text is two of those, with a dash or the like between them.
bool rp_scan_frame_range(const char *text, int32_t *start, int32_t *end);

#endif
