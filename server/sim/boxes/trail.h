// Where each body stood at the end of the last ticks, for testing hits against what a player saw.
#ifndef RP_SIM_TRAIL_H
#define RP_SIM_TRAIL_H

#include "base/arena.h"
#include "base/vector.h"

typedef struct {
    rp_vec3 *positions; // a row of slots for each tick
    uint32_t slot_count;
    uint32_t row_count;
    uint32_t max_lag;
    uint32_t newest_tick;
} rp_trail;

// Two rows, and how far the moment lies from the earlier to the later.
typedef struct {
    const rp_vec3 *earlier;
    const rp_vec3 *later;
    float fraction;
} rp_moment;

rp_trail rp_trail_create(rp_arena *arena, uint32_t slot_count, uint32_t max_lag_ticks);

// The row for the caller to fill in.
rp_vec3 *rp_trail_record(rp_trail *trail, uint32_t tick);

// Makes a new body have stood there all along.
void rp_trail_begin(rp_trail *trail, uint32_t slot, rp_vec3 position);

// The moment that lies `view_lag` before a tick, as far as the trail reaches.
rp_moment rp_trail_moment(const rp_trail *trail, uint32_t tick, uint32_t view_lag);

static inline rp_vec3 rp_moment_position(const rp_moment *moment, uint32_t slot) {
    return rp_vec3_blend(moment->earlier[slot], moment->later[slot], moment->fraction);
}

#endif
