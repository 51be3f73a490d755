#include "sim/boxes/trail.h"

#include "character/turn.h"

rp_trail rp_trail_create(rp_arena *arena, uint32_t slot_count, uint32_t max_lag_ticks) {
    rp_trail trail = {.slot_count = slot_count,
                      .row_count = max_lag_ticks + 2,
                      .max_lag = max_lag_ticks * RP_LAG_STEPS_IN_TICK};
    trail.positions = RP_ARENA_NEW(arena, rp_vec3, (size_t)trail.row_count * slot_count);
    return trail;
}

static rp_vec3 *row_before_newest(const rp_trail *trail, uint32_t ticks) {
    uint32_t row = (trail->newest_tick % trail->row_count + trail->row_count - ticks);
    return trail->positions + (size_t)(row % trail->row_count) * trail->slot_count;
}

rp_vec3 *rp_trail_record(rp_trail *trail, uint32_t tick) {
    trail->newest_tick = tick;
    return row_before_newest(trail, 0);
}

void rp_trail_begin(rp_trail *trail, uint32_t slot, rp_vec3 position) {
    for (uint32_t row = 0; row < trail->row_count; row++) {
        trail->positions[(size_t)row * trail->slot_count + slot] = position;
    }
}

rp_moment rp_trail_moment(const rp_trail *trail, uint32_t tick, uint32_t view_lag) {
    uint32_t lag = rp_min_u32(view_lag, trail->max_lag);
    uint32_t unrecorded = (tick - trail->newest_tick) * RP_LAG_STEPS_IN_TICK;
    uint32_t back = lag > unrecorded ? lag - unrecorded : 0;
    return (rp_moment){.earlier = row_before_newest(trail, back / RP_LAG_STEPS_IN_TICK + 1),
                       .later = row_before_newest(trail, back / RP_LAG_STEPS_IN_TICK),
                       .fraction = 1 - (float)(back % RP_LAG_STEPS_IN_TICK) / RP_LAG_STEPS_IN_TICK};
}
