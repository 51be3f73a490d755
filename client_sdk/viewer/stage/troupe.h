// What to bake from a model, so that it can be drawn by the thousand.
#ifndef RP_VIEWER_STAGE_TROUPE_H
#define RP_VIEWER_STAGE_TROUPE_H

#include "stage/reading.h"

// As in shaders/baked.glsl.
enum { RP_TROUPE_CLIPS = 8, RP_TROUPE_DYES = 4, RP_TROUPE_STICKS = 3 };

// Names are kept as data, so that a complaint can give their place. Any may be NULL.
typedef struct {
    const rp_datum *model;
    size_t clip_count; // at least 1
    const rp_datum *clips[RP_TROUPE_CLIPS];
    size_t dye_count;
    const rp_datum *dyes[RP_TROUPE_DYES]; // members whose keys name materials
    size_t hand_count;
    const rp_datum *hands[2]; // joints that hold light sticks
    float stick_length;
} rp_troupe;

// The index of the clip with that name, which is added if it is new. 0 if there is no name, or
// after a complaint.
uint32_t rp_troupe_clip(rp_troupe *troupe, rp_art *art, const rp_datum *name);

#endif
