// The flat, reflecting rectangles of a stage.
#ifndef RP_VIEWER_STAGE_MIRRORS_H
#define RP_VIEWER_STAGE_MIRRORS_H

#include "stage/reading.h"

enum { RP_STAGE_MIRRORS = 16 };

typedef struct {
    vec3s centre;
    vec3s normal;
    vec3s across, along; // half of each edge
    vec3s tint;          // linear
    float strength;      // the share that it reflects when seen head on
    float ripple;
    float blur;
    float dry; // the share of it that lies between puddles
} rp_mirror;

typedef struct {
    size_t count;
    rp_mirror mirrors[RP_STAGE_MIRRORS];
} rp_mirrors;

void rp_mirrors_read(rp_mirrors *mirrors, rp_view_form stage);

#endif
