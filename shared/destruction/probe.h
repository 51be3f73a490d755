// What a search looks along: a box that may move in a straight line.
#ifndef RP_DESTRUCTION_PROBE_H
#define RP_DESTRUCTION_PROBE_H

#include "anim/transform.h"
#include "character/bvh.h"

typedef struct {
    rp_vec3 centre;
    rp_vec3 half_size;
    rp_vec3 move;
    float limit; // the fraction of the move that still matters
} rp_probe;

static inline bool rp_box_is_empty(rp_box box) {
    return box.lowest.x > box.highest.x;
}

static inline rp_probe rp_probe_of_box(rp_box box) {
    return (rp_probe){.centre = rp_box_middle(box),
                      .half_size = rp_vec3_scale(rp_vec3_subtract(box.highest, box.lowest), 0.5F),
                      .limit = 1};
}

static inline rp_probe rp_probe_of_sweep(rp_vec3 from, rp_vec3 move, float radius) {
    return (rp_probe){from, {radius, radius, radius}, move, 1};
}

// It errs towards yes by a millimetre.
bool rp_probe_meets(const rp_probe *probe, const rp_box *box);

// Around all that it can meet.
rp_box rp_probe_box(const rp_probe *probe);

// These take a placement that only turns and moves.
rp_probe rp_probe_into(const rp_probe *probe, const rp_matrix *placement);
rp_vec3 rp_point_into(rp_vec3 point, const rp_matrix *placement);
rp_vec3 rp_direction_into(rp_vec3 direction, const rp_matrix *placement);
rp_box rp_box_out_of(rp_box box, const rp_matrix *placement);

#endif
