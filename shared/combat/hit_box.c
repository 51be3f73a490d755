#include "combat/hit_box.h"

enum { AXES = 3, EDGES_ALONG_AXIS = 4 };

static const float miss = 1;

static rp_vec3 into_frame(const rp_matrix *frame, rp_vec3 point) {
    rp_vec3 offset = rp_vec3_subtract(point, frame->origin);
    return (rp_vec3){rp_vec3_dot(offset, frame->x), rp_vec3_dot(offset, frame->y),
                     rp_vec3_dot(offset, frame->z)};
}

// The part of a line that is left, after each pair of a box's faces.
typedef struct {
    float entry;
    float exit;
} passage;

static passage between_faces(passage rest, float from, float to, float half_size) {
    if (from == to) {
        return fabsf(from) <= half_size ? rest : (passage){miss, 0};
    }
    float first = (-half_size - from) / (to - from);
    float second = (half_size - from) / (to - from);
    return (passage){rp_max(rest.entry, rp_min(first, second)),
                     rp_min(rest.exit, rp_max(first, second))};
}

static float trace_faces(rp_vec3 half_size, rp_vec3 from, rp_vec3 to) {
    passage rest = between_faces((passage){0, 1}, from.x, to.x, half_size.x);
    rest = between_faces(rest, from.y, to.y, half_size.y);
    rest = between_faces(rest, from.z, to.z, half_size.z);
    return rest.entry <= rest.exit ? rest.entry : miss;
}

static rp_vec3 cycle_axes(rp_vec3 vector) {
    return (rp_vec3){vector.y, vector.z, vector.x};
}

// The sphere's centre meets a rounded box: one slab for each axis, and a capsule on each edge.
static float trace_box(rp_vec3 half_size, rp_vec3 from, rp_vec3 to, float radius) {
    float outer = trace_faces(rp_vec3_add(half_size, (rp_vec3){radius, radius, radius}), from, to);
    if (radius == 0 || outer == miss) {
        return outer;
    }
    float fraction = miss;
    for (int axis = 0; axis < AXES; axis++) {
        rp_vec3 slab = {half_size.x + radius, half_size.y, half_size.z};
        fraction = rp_min(fraction, trace_faces(slab, from, to));
        for (int edge = 0; edge < EDGES_ALONG_AXIS; edge++) {
            float y = (edge & 1) != 0 ? half_size.y : -half_size.y;
            float z = (edge & 2) != 0 ? half_size.z : -half_size.z;
            rp_rod rod = {{-half_size.x, y, z}, {half_size.x, y, z}, 0};
            fraction = rp_min(fraction, rp_rod_trace(&rod, from, to, radius));
        }
        half_size = cycle_axes(half_size);
        from = cycle_axes(from);
        to = cycle_axes(to);
    }
    return fraction;
}

static rp_rod rod_of(const rp_hit_box *box, const rp_placed_box *placed) {
    return (rp_rod){placed->frame.origin, placed->end, box->radius};
}

float rp_hit_box_trace(const rp_hit_box *box, const rp_placed_box *placed, rp_vec3 from, rp_vec3 to,
                       float radius) {
    if (box->form == RP_FORM_BOX) {
        return trace_box(box->half_size, into_frame(&placed->frame, from),
                         into_frame(&placed->frame, to), radius);
    }
    rp_rod rod = rod_of(box, placed);
    return rp_rod_trace(&rod, from, to, radius);
}

rp_vec3 rp_hit_box_nearest(const rp_hit_box *box, const rp_placed_box *placed, rp_vec3 point) {
    if (box->form != RP_FORM_BOX) {
        rp_rod rod = rod_of(box, placed);
        return rp_rod_nearest(&rod, point);
    }
    rp_vec3 local = into_frame(&placed->frame, point);
    rp_vec3 half = box->half_size;
    return rp_matrix_point(&placed->frame, (rp_vec3){rp_clamp(local.x, -half.x, half.x),
                                                     rp_clamp(local.y, -half.y, half.y),
                                                     rp_clamp(local.z, -half.z, half.z)});
}

float rp_hit_box_reach(const rp_hit_box *box, const rp_placed_box *placed, rp_vec3 point) {
    if (box->form != RP_FORM_BOX) {
        return box->radius + rp_max(rp_vec3_distance(point, placed->frame.origin),
                                    rp_vec3_distance(point, placed->end));
    }
    rp_vec3 local = into_frame(&placed->frame, point);
    return rp_vec3_length(
        rp_vec3_add(box->half_size, (rp_vec3){fabsf(local.x), fabsf(local.y), fabsf(local.z)}));
}
