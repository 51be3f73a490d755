#include "host/schedule.h"

// Each deadline is computed from the start, so that no rounding adds up, and whole seconds are kept
// apart, so that nothing overflows.
uint64_t rp_schedule_deadline(const rp_schedule *schedule) {
    uint64_t rate = schedule->tick_rate;
    uint64_t fraction = (schedule->next_tick % rate * RP_NANOSECONDS_IN_SECOND + rate - 1) / rate;
    return schedule->start + schedule->next_tick / rate * RP_NANOSECONDS_IN_SECOND + fraction;
}

static uint64_t ticks_due_by(const rp_schedule *schedule, uint64_t now) {
    if (now < schedule->start) {
        return 0;
    }
    uint64_t rate = schedule->tick_rate;
    uint64_t elapsed = now - schedule->start;
    return elapsed / RP_NANOSECONDS_IN_SECOND * rate +
           elapsed % RP_NANOSECONDS_IN_SECOND * rate / RP_NANOSECONDS_IN_SECOND + 1;
}

void rp_schedule_begin(rp_schedule *schedule, uint64_t now) {
    schedule->next_tick = ticks_due_by(schedule, now);
}

rp_overrun rp_schedule_take(rp_schedule *schedule, uint64_t now) {
    uint64_t due = ticks_due_by(schedule, now) - schedule->next_tick;
    uint64_t skipped = due > RP_MAX_CATCH_UP_TICKS ? due - RP_MAX_CATCH_UP_TICKS : 0;
    schedule->next_tick += skipped + 1;
    return (rp_overrun){due > 1, skipped};
}
