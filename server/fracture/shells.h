// Makes closed solids of a model's triangles.
#ifndef RP_FRACTURE_SHELLS_H
#define RP_FRACTURE_SHELLS_H

#include "anim/model.h"
#include "base/box.h"

typedef struct {
    uint32_t points[3];
    const uint32_t *corners; // three of the model's indices; NULL if it closes a hole
    bool is_flipped;         // its second and third points are the model's third and second
} rp_shell_triangle;

// One closed surface, with those of the cavities in it.
typedef struct {
    const rp_shell_triangle *triangles;
    uint32_t triangle_count;
    rp_box box;
    double volume;
} rp_shell;

// The points are moved and scaled to a standard size, for which the tolerances of cutting are made.
typedef struct {
    const rp_scenery *scenery;
    const rp_vec3 *points;
    const rp_shell *shells;
    uint32_t shell_count;
    double volume;
    rp_vec3 middle; // a point is at middle + point * unit in the model
    float unit;
} rp_shells;

// It closes holes, turns what is inside out and drops what is flat or there twice, each with a
// warning. Returns false after reporting that no solid is left.
bool rp_shells_find(rp_shells *found, rp_arena *arena, const rp_scenery *scenery, rp_report *report,
                    rp_place place);

static inline rp_vec3 rp_shells_unscale(const rp_shells *shells, rp_vec3 point) {
    return rp_vec3_along(shells->middle, point, shells->unit);
}

// Of the tetrahedron with the origin. It is negative if the triangle faces the origin.
static inline double rp_cone_volume(rp_vec3 origin, rp_vec3 first, rp_vec3 second, rp_vec3 third) {
    rp_vec3 span = rp_vec3_cross(rp_vec3_subtract(second, first), rp_vec3_subtract(third, first));
    return (double)rp_vec3_dot(rp_vec3_subtract(first, origin), span) / 6;
}

#endif
