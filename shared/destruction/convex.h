// Convex solids, as lists of flat faces. Cutting one gives the same bits everywhere.
#ifndef RP_DESTRUCTION_CONVEX_H
#define RP_DESTRUCTION_CONVEX_H

#include "base/arena.h"
#include "character/bvh.h"

enum { RP_MAX_CONVEX_FACES = 96, RP_MAX_CONVEX_CORNERS = 576 };

// The points whose dot product with the normal is at most the distance are inside.
typedef struct {
    rp_vec3 normal;
    float distance;
} rp_plane;

typedef struct {
    rp_plane plane;
    uint16_t first_corner;
    uint8_t corner_count;
    bool is_inner; // a cut made it
} rp_face;

// Each face has its own corners, counter-clockwise seen from outside.
typedef struct {
    const rp_face *faces;
    const rp_vec3 *corners;
    uint32_t face_count; // 0: it is empty
    uint32_t corner_count;
} rp_convex;

// Room in which to cut one.
typedef struct {
    rp_face faces[RP_MAX_CONVEX_FACES];
    rp_vec3 corners[RP_MAX_CONVEX_CORNERS];
    uint32_t face_count;
    uint32_t corner_count;
} rp_carving;

static inline float rp_plane_height(const rp_plane *plane, rp_vec3 point) {
    return rp_vec3_dot(plane->normal, point) - plane->distance;
}

static inline rp_convex rp_carving_view(const rp_carving *carving) {
    return (rp_convex){carving->faces, carving->corners, carving->face_count,
                       carving->corner_count};
}

void rp_carving_begin_box(rp_carving *carving, rp_box box);
void rp_carving_begin(rp_carving *carving, const rp_convex *convex);

// Keeps what is inside the plane, which may be nothing. If the result has too many faces or
// corners, this changes nothing and returns false.
bool rp_carving_cut(rp_carving *carving, rp_plane plane, bool is_inner);

rp_convex rp_convex_copy(rp_arena *arena, const rp_convex *convex);
rp_box rp_convex_box(const rp_convex *convex);

// The part of a flat polygon that is inside the plane. `kept` needs room for one more corner.
uint32_t rp_polygon_clip(const rp_vec3 *corners, uint32_t count, const rp_plane *plane,
                         rp_vec3 *kept);

// Returns its area.
float rp_polygon_measure(const rp_vec3 *corners, uint32_t count, rp_vec3 *centre);

#endif
