// A mind's times are ticks of the session, so slow motion puts them off by what its body loses.
#include "sim/minds/thought.h"

static void put_off_if_pending(const rp_thought *thought, uint32_t *tick, uint32_t lost) {
    *tick += *tick + thought->ticks > thought->now ? lost : 0;
}

// For a tick from which an age is counted, or 0.
static void keep_young(const rp_thought *thought, uint32_t *tick, uint32_t lost) {
    *tick = *tick != 0 ? rp_min_u32(*tick + lost, thought->now) : 0;
}

void rp_thought_lose_time(rp_thought *thought) {
    rp_memory *memory = thought->memory;
    memory->lost_fraction += thought->ticks * rp_header_of(thought->actor->state)->clock.slowing;
    uint32_t lost = memory->lost_fraction / RP_NORMAL_SCALE;
    memory->lost_fraction %= RP_NORMAL_SCALE;
    uint32_t *pending[] = {&memory->dodges_until, &memory->cover.due_tick, &memory->releases_tick,
                           &memory->reacts_tick,  &memory->lingers_until,  &memory->detour_until,
                           &memory->rests_until};
    for (size_t index = 0; index < RP_COUNT_OF(pending); index++) {
        put_off_if_pending(thought, pending[index], lost);
    }
    for (uint32_t action = 0; action < RP_MAX_ACTIONS; action++) {
        put_off_if_pending(thought, &memory->ready_ticks[action], lost);
    }
    keep_young(thought, &memory->sensed_tick, lost);
    keep_young(thought, &memory->hurt_tick, lost);
    keep_young(thought, &memory->progress_tick, lost);
}
