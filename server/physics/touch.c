// Where two convex shapes touch. One is clipped to a face of the other, which gives all the points
// in one step: a slab that lands flat does not begin to spin.
#include "physics/parts.h"

enum { MAX_OUTLINE = 2 * RP_MAX_CONVEX_FACES + 2 };

// Shapes count as this much further apart than they are, so that a piece slides out from between
// the neighbours that it was cut from.
static const float clearance_metres = 0.004F;

// A face is used if its normal is within 11 degrees of the direction between the shapes.
static const float least_alignment = 0.98F;

typedef struct {
    rp_vec3 corners[MAX_OUTLINE];
    uint32_t count;
} outline;

static rp_plane plane_in_world(const rp_collider *shape, const rp_face *face) {
    const rp_matrix *placement = shape->core.placement;
    rp_vec3 normal = rp_matrix_direction(placement, face->plane.normal);
    return (rp_plane){normal, face->plane.distance + rp_vec3_dot(normal, placement->origin)};
}

static uint32_t lowest_along(const rp_vec3 *points, uint32_t count, rp_vec3 direction) {
    uint32_t best = 0;
    float lowest = FLT_MAX;
    for (uint32_t index = 0; index < count; index++) {
        float height = rp_vec3_dot(points[index], direction);
        best = height < lowest ? index : best;
        lowest = rp_min(height, lowest);
    }
    return best;
}

static float gap_over(const rp_collider *shape, const rp_plane *plane) {
    const rp_cloud *core = &shape->core;
    rp_vec3 direction = rp_direction_into(plane->normal, core->placement);
    rp_vec3 point = core->points[lowest_along(core->points, core->count, direction)];
    return rp_vec3_dot(point, direction) + rp_plane_height(plane, core->placement->origin) -
           shape->radius;
}

// Of the faces at the hull's furthest corner in a direction, the one that most faces that way.
static const rp_face *face_towards(const rp_collider *shape, rp_vec3 towards, float *alignment) {
    const rp_convex *hull = &shape->hull;
    const rp_face *best = hull->faces;
    *alignment = -1;
    if (hull->face_count == 0) {
        return NULL;
    }
    rp_vec3 direction = rp_direction_into(towards, shape->core.placement);
    rp_vec3 tip = hull->corners[lowest_along(hull->corners, hull->corner_count,
                                             rp_vec3_scale(direction, -1))];
    for (const rp_face *face = hull->faces; face < hull->faces + hull->face_count; face++) {
        float facing = rp_vec3_dot(face->plane.normal, direction);
        if (facing > *alignment && rp_plane_height(&face->plane, tip) > -0.002F) {
            best = face;
            *alignment = facing;
        }
    }
    return best;
}

// The side of a shape that is turned to a plane.
static void side_against(const rp_collider *shape, const rp_plane *plane, outline *side) {
    float alignment;
    const rp_face *face = face_towards(shape, rp_vec3_scale(plane->normal, -1), &alignment);
    const rp_vec3 *corners =
        face != NULL ? shape->hull.corners + face->first_corner : shape->core.points;
    float radius = face != NULL ? 0 : shape->radius;
    side->count = face != NULL ? rp_min_u32(face->corner_count, RP_MAX_CONVEX_FACES) : 2;
    for (uint32_t index = 0; index < side->count; index++) {
        side->corners[index] = rp_vec3_along(rp_matrix_point(shape->core.placement, corners[index]),
                                             plane->normal, -radius);
    }
    // An outline needs three corners to be clipped.
    if (face == NULL) {
        side->corners[side->count++] = side->corners[1];
    }
}

// Leaves what is over the face in one of the two outlines, and returns that.
static outline *clip_to_face(const rp_collider *shape, const rp_face *face, rp_vec3 normal,
                             outline sides[2]) {
    const rp_vec3 *corners = shape->hull.corners + face->first_corner;
    rp_vec3 from = rp_matrix_point(shape->core.placement, corners[face->corner_count - 1]);
    uint32_t latest = 0;
    for (uint32_t index = 0; index < face->corner_count; index++, latest ^= 1) {
        rp_vec3 to = rp_matrix_point(shape->core.placement, corners[index]);
        rp_vec3 outwards = rp_vec3_normalize(rp_vec3_cross(rp_vec3_subtract(to, from), normal));
        rp_plane edge = {outwards, rp_vec3_dot(outwards, to)};
        uint32_t count = rp_min_u32(sides[latest].count, MAX_OUTLINE / 2);
        sides[latest ^ 1].count =
            rp_polygon_clip(sides[latest].corners, count, &edge, sides[latest ^ 1].corners);
        from = to;
    }
    return &sides[latest];
}

static void add_point(rp_touch *touch, rp_vec3 place, float gap) {
    for (uint32_t index = 0; index < touch->count; index++) {
        if (rp_vec3_distance(place, touch->points[index].place) < 0.01F) {
            return;
        }
    }
    touch->points[touch->count++] = (rp_touch_point){place, gap + clearance_metres, .impulse = 0};
}

// The deepest, the furthest from that, and the furthest to each side of the line between them.
static void choose_points(const outline *side, const rp_plane *plane, rp_touch *touch) {
    const rp_vec3 *corners = side->corners;
    uint32_t chosen[RP_TOUCH_POINTS] = {lowest_along(corners, side->count, plane->normal)};
    float furthest = -1;
    for (uint32_t index = 0; index < side->count; index++) {
        float distance = rp_vec3_distance(corners[index], corners[chosen[0]]);
        chosen[1] = distance > furthest ? index : chosen[1];
        furthest = rp_max(distance, furthest);
    }
    rp_vec3 across =
        rp_vec3_cross(rp_vec3_subtract(corners[chosen[1]], corners[chosen[0]]), plane->normal);
    chosen[2] = lowest_along(corners, side->count, across);
    chosen[3] = lowest_along(corners, side->count, rp_vec3_scale(across, -1));
    for (uint32_t index = 0; index < RP_TOUCH_POINTS; index++) {
        add_point(touch, corners[chosen[index]], rp_plane_height(plane, corners[chosen[index]]));
    }
}

static void lay_on_face(const rp_collider *shape, const rp_collider *base, const rp_face *face,
                        float reach, rp_touch *touch) {
    rp_plane plane = plane_in_world(base, face);
    outline sides[2];
    side_against(shape, &plane, &sides[0]);
    outline *side = clip_to_face(base, face, plane.normal, sides);
    uint32_t kept = 0;
    for (uint32_t index = 0; index < side->count; index++) {
        side->corners[kept] = side->corners[index];
        kept += rp_plane_height(&plane, side->corners[index]) < reach;
    }
    side->count = kept;
    touch->normal = plane.normal;
    if (kept > 0) {
        choose_points(side, &plane, touch);
    }
}

static void change_sides(rp_touch *touch) {
    touch->normal = rp_vec3_scale(touch->normal, -1);
    for (uint32_t index = 0; index < touch->count; index++) {
        rp_touch_point *point = &touch->points[index];
        point->place = rp_vec3_along(point->place, touch->normal, point->gap);
    }
}

// The face of `base` that the shape stays furthest outside of during the move.
static const rp_face *parting_face(const rp_collider *shape, const rp_collider *base, rp_vec3 move,
                                   float *widest) {
    const rp_face *best = NULL;
    *widest = -FLT_MAX;
    for (uint32_t index = 0; index < base->hull.face_count; index++) {
        rp_plane plane = plane_in_world(base, &base->hull.faces[index]);
        float gap = gap_over(shape, &plane) + rp_min(rp_vec3_dot(plane.normal, move), 0);
        if (gap > *widest) {
            best = &base->hull.faces[index];
            *widest = gap;
        }
    }
    return best;
}

static void touch_at_nearest(const rp_collider *first, const rp_collider *second,
                             const rp_nearest *nearest, float reach, rp_touch *touch) {
    float alignments[2];
    const rp_face *own = face_towards(first, rp_vec3_scale(nearest->normal, -1), &alignments[0]);
    const rp_face *other = face_towards(second, nearest->normal, &alignments[1]);
    if (other != NULL && alignments[1] > rp_max(least_alignment, alignments[0] - 0.001F)) {
        lay_on_face(first, second, other, reach, touch);
    } else if (own != NULL && alignments[0] > least_alignment) {
        lay_on_face(second, first, own, reach, touch);
        change_sides(touch);
    }
    // Clipping misses where two edges cross.
    if (touch->count == 0 || touch->points[0].gap > nearest->gap + RP_NEAR_METRES) {
        touch->count = 0;
        touch->normal = nearest->normal;
        add_point(touch, rp_vec3_along(nearest->place, nearest->normal, -first->radius),
                  nearest->gap);
    }
}

void rp_touch_find(const rp_collider *first, const rp_collider *second, rp_vec3 move, float reach,
                   rp_touch *touch) {
    // What stays outside a face can touch only that. So nothing trips on the seams of a floor.
    bool is_triangle = second->hull.face_count == 1;
    float gap;
    const rp_face *face = parting_face(first, second, is_triangle ? (rp_vec3){0} : move, &gap);
    touch->count = 0;
    if (gap > reach) {
        return;
    }
    if (face != NULL && gap > -RP_NEAR_METRES) {
        lay_on_face(first, second, face, reach, touch);
        return;
    }
    rp_nearest nearest;
    bool is_found = rp_back_end_nearest(&first->core, &second->core, &nearest);
    bool is_through = is_found && is_triangle && face != NULL && nearest.gap < 0 &&
                      rp_vec3_dot(nearest.normal, face->plane.normal) < -0.5F;
    if (is_found && !is_through) {
        nearest.gap -= first->radius + second->radius;
        if (nearest.gap < reach) {
            touch_at_nearest(first, second, &nearest, reach, touch);
        }
    } else if (face != NULL) {
        lay_on_face(first, second, face, reach, touch);
    }
}
