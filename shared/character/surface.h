// Lays level directions onto a surface, and takes them off it again. Both keep their length.
#ifndef RP_CHARACTER_SURFACE_H
#define RP_CHARACTER_SURFACE_H

#include "base/vector.h"

#include <stdbool.h>

// A normal with more y than this is a floor's, and one with less than its negative a ceiling's.
#define RP_FLOOR_NORMAL_Y 0.7F

static inline bool rp_is_ceiling(rp_vec3 normal) {
    return normal.y < -RP_FLOOR_NORMAL_Y;
}

// By the least turn that takes a floor to the surface; with `from_ceiling`, a ceiling. The surface
// must not be the opposite of that.
static inline rp_vec3 rp_onto_surface(rp_vec3 level, rp_vec3 normal, bool from_ceiling) {
    float pole = from_ceiling ? -1.0F : 1.0F;
    rp_vec3 between = {normal.x, normal.y + pole, normal.z};
    return rp_vec3_along(level, between, -rp_vec3_dot(level, normal) / (between.y * pole));
}

static inline rp_vec3 rp_off_surface(rp_vec3 along, rp_vec3 normal, bool from_ceiling) {
    float share = along.y / (normal.y + (from_ceiling ? -1.0F : 1.0F));
    return (rp_vec3){along.x - normal.x * share, 0, along.z - normal.z * share};
}

// What is left of a vector without its part along a normal.
static inline rp_vec3 rp_across(rp_vec3 vector, rp_vec3 normal) {
    return rp_vec3_along(vector, normal, -rp_vec3_dot(vector, normal));
}

#endif
