#include "sim/boxes/trail.h"

#include "character/turn.h"

rp_trail rp_trail_create(rp_arena *arena, uint32_t slot_count, uint32_t max_lag_ticks) {
    rp_trail trail = {.slot_count = slot_count,
                      .row_count = max_lag_ticks + 2,
                      .max_lag = max_lag_ticks * RP_LAG_STEPS_IN_TICK};
    trail.footprints = RP_ARENA_NEW(arena, rp_footprint, (size_t)trail.row_count * slot_count);
    return trail;
}

static uint32_t row_before_newest(const rp_trail *trail, uint32_t ticks) {
    return trail->newest_row + (ticks > trail->newest_row ? trail->row_count : 0) - ticks;
}

static rp_footprint *footprints_of(const rp_trail *trail, uint32_t row) {
    return trail->footprints + (size_t)row * trail->slot_count;
}

rp_footprint *rp_trail_record(rp_trail *trail, uint32_t tick) {
    trail->newest_tick = tick;
    trail->newest_row = (trail->newest_row + 1) % trail->row_count;
    return footprints_of(trail, trail->newest_row);
}

void rp_trail_begin(rp_trail *trail, uint32_t slot, const rp_footprint *footprint) {
    for (uint32_t row = 0; row < trail->row_count; row++) {
        footprints_of(trail, row)[slot] = *footprint;
    }
}

rp_moment rp_trail_moment(const rp_trail *trail, uint32_t tick, uint32_t view_lag) {
    uint32_t lag = rp_min_u32(view_lag, trail->max_lag);
    uint32_t unrecorded = (tick - trail->newest_tick) * RP_LAG_STEPS_IN_TICK;
    uint32_t back = lag > unrecorded ? lag - unrecorded : 0;
    uint32_t row = row_before_newest(trail, back / RP_LAG_STEPS_IN_TICK);
    return (rp_moment){
        .earlier = footprints_of(trail, row_before_newest(trail, back / RP_LAG_STEPS_IN_TICK + 1)),
        .later = footprints_of(trail, row),
        .fraction = 1 - (float)(back % RP_LAG_STEPS_IN_TICK) / RP_LAG_STEPS_IN_TICK,
        .row = row,
        .lag = back};
}
