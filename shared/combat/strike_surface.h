// What a shot needs to know of the level where it has met it. A level may be NULL, for the floor.
#ifndef RP_COMBAT_STRIKE_SURFACE_H
#define RP_COMBAT_STRIKE_SURFACE_H

#include "character/level.h"

// Of the surface that a sphere meets at `fraction` of its way, on the side that it came from.
rp_vec3 rp_surface_normal(const rp_level *level, rp_vec3 from, rp_vec3 to, float radius,
                          float fraction);

typedef struct {
    float entry; // metres along the ray
    float exit;
    rp_vec3 normal;  // of the far face
    float thickness; // that it uses up of a shot's, by the hardness of its materials
} rp_wall;

// The first solid along a ray. False unless it begins within `approach` metres, and that much
// thickness gets through it.
bool rp_surface_wall(const rp_level *level, rp_vec3 from, rp_vec3 direction, float approach,
                     float thickness, rp_wall *wall);

#endif
