// How each body stood at the end of the last ticks, for testing hits against what a player saw.
#ifndef RP_BOXES_TRAIL_H
#define RP_BOXES_TRAIL_H

#include "base/arena.h"
#include "base/vector.h"

#include <stdbool.h>

typedef struct {
    rp_vec3 position;
    float reach; // of its hit boxes, on the way from the row before
    uint16_t yaw;
    int16_t pitch;
    uint32_t attitude; // packed
    int16_t up[3];     // of INT16_MAX, so that bounds need no unpacking
    bool has_attitude;
    bool is_fallen; // a ragdoll: it has an attitude, and `position` is that of rp_fallen_feet
} rp_footprint;

typedef struct {
    rp_footprint *footprints; // a row of slots for each tick
    uint32_t slot_count;
    uint32_t row_count;
    uint32_t max_lag;
    uint32_t newest_tick;
    uint32_t newest_row;
} rp_trail;

// Two rows, and how far the moment lies from the earlier to the later.
typedef struct {
    const rp_footprint *earlier;
    const rp_footprint *later;
    float fraction;
    uint32_t row; // the later
    uint32_t lag; // before the newest row, in RP_LAG_STEPS_IN_TICK
} rp_moment;

rp_trail rp_trail_create(rp_arena *arena, uint32_t slot_count, uint32_t max_lag_ticks);

// The next row, for the caller to fill in.
rp_footprint *rp_trail_record(rp_trail *trail, uint32_t tick);

// Makes a new body have stood so all along.
void rp_trail_begin(rp_trail *trail, uint32_t slot, const rp_footprint *footprint);

// The moment that lies `view_lag` before a tick, as far as the trail reaches.
rp_moment rp_trail_moment(const rp_trail *trail, uint32_t tick, uint32_t view_lag);

static inline rp_vec3 rp_moment_position(const rp_moment *moment, uint32_t slot) {
    return rp_vec3_blend(moment->earlier[slot].position, moment->later[slot].position,
                         moment->fraction);
}

static inline rp_vec3 rp_footprint_up(const rp_footprint *footprint) {
    if (!footprint->has_attitude) {
        return (rp_vec3){0, 1, 0};
    }
    const int16_t *up = footprint->up;
    return rp_vec3_scale((rp_vec3){up[0], up[1], up[2]}, 1.0F / INT16_MAX);
}

// The way that a body's head is from its feet.
static inline rp_vec3 rp_moment_up(const rp_moment *moment, uint32_t slot) {
    if (!moment->later[slot].has_attitude) {
        return (rp_vec3){0, 1, 0};
    }
    return rp_vec3_normalize(rp_vec3_blend(rp_footprint_up(&moment->earlier[slot]),
                                           rp_footprint_up(&moment->later[slot]),
                                           moment->fraction));
}

#endif
