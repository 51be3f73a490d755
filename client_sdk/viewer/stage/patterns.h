// What a spot light may project: a built-in shape, or an image among the art.
#ifndef RP_VIEWER_STAGE_PATTERNS_H
#define RP_VIEWER_STAGE_PATTERNS_H

#include "stage/reading.h"

typedef enum {
    RP_PATTERN_NONE,
    RP_PATTERN_DOTS,
    RP_PATTERN_STRIPES,
    RP_PATTERN_RINGS,
    RP_PATTERN_STAR,
    RP_PATTERN_SPOKES,
    RP_PATTERN_WINDOW,
    RP_PATTERN_LEAVES,
    RP_PATTERN_FIRST_FILE
} rp_pattern;

enum { RP_PATTERN_FILES = 8 };

// The strings that name the images.
typedef struct {
    size_t count;
    const rp_datum *paths[RP_PATTERN_FILES];
} rp_pattern_files;

rp_pattern rp_pattern_read(rp_pattern_files *files, rp_art *art, const rp_datum *datum);

// How much light a built-in shape lets through, from 0 to 1, at a place from -1 to 1.
float rp_pattern_opening(rp_pattern pattern, float x, float y);

#endif
