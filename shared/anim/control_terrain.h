// The ground around an actor as a surface without jumps.
//
// A ray below a foot would jump at every edge. These rays stand on a grid that is fixed in the
// world, and the surface is flat between them, so a slope is exact and an edge is one cell wide.
#ifndef RP_ANIM_CONTROL_TERRAIN_H
#define RP_ANIM_CONTROL_TERRAIN_H

#include "anim/control.h"

typedef struct {
    const rp_stance *stance;
    float max_rise;
    float max_drop;
    float cell;
} rp_terrain;

typedef struct {
    float height;     // above the actor's position; 0 where there is no ground within reach
    rp_vec3 gradient; // level, in the world; that of the steps, not of the stairs
} rp_footing;

// Both take a point in the world, and ignore its height.
float rp_terrain_height(const rp_terrain *terrain, rp_vec3 point);
rp_footing rp_terrain_footing(const rp_terrain *terrain, rp_vec3 point);

#endif
