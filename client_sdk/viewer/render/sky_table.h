// The clear sky, worked out once for each position of the sun, and the light that it gives.
#ifndef RP_VIEWER_RENDER_SKY_TABLE_H
#define RP_VIEWER_RENDER_SKY_TABLE_H

#include "stage/daylight.h"

#include <epoxy/gl.h>

enum { RP_SKY_COLUMNS = 24, RP_SKY_ROWS = 24 };

// It is ready when zeroed. Columns run from the sun's side to the far one and rows from the horizon
// up, as clear_sky() in shaders/daylight.glsl reads them.
typedef struct {
    vec3s to_sun; // these two are what `glow` was worked out for
    float haze;
    vec3s glow[RP_SKY_ROWS][RP_SKY_COLUMNS];

    GLuint texture;
    vec3s sunward; // level, and of length 1
    vec3s zenith;
    vec3s near_horizon, far_horizon;
    vec3s from_above, from_below; // what a white, matt surface gives back
    vec3s from_sunward;           // and how much more it does for facing the sun's side
} rp_sky_table;

void rp_sky_table_bake(rp_sky_table *table, const rp_daylight *daylight);

#endif
