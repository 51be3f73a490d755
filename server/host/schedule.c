#include "host/schedule.h"

// Each deadline is computed from the start, so that no rounding adds up, and whole seconds are kept
// apart, so that nothing overflows.
uint64_t rp_schedule_deadline(const rp_schedule *schedule) {
    uint64_t rate = schedule->tick_rate;
    uint64_t fraction = (schedule->next_tick % rate * RP_NANOSECONDS_IN_SECOND + rate - 1) / rate;
    return schedule->start + schedule->next_tick / rate * RP_NANOSECONDS_IN_SECOND + fraction;
}

uint32_t rp_schedule_take(rp_schedule *schedule, uint64_t now) {
    if (now < rp_schedule_deadline(schedule)) {
        return 0;
    }
    uint64_t rate = schedule->tick_rate;
    uint64_t elapsed = now - schedule->start;
    uint64_t last_due = elapsed / RP_NANOSECONDS_IN_SECOND * rate +
                        elapsed % RP_NANOSECONDS_IN_SECOND * rate / RP_NANOSECONDS_IN_SECOND;
    uint64_t due = last_due + 1 - schedule->next_tick;
    uint32_t taken = due < RP_MAX_CATCH_UP_TICKS ? (uint32_t)due : RP_MAX_CATCH_UP_TICKS;
    schedule->next_tick += due;
    schedule->late_ticks += taken - 1;
    schedule->skipped_ticks += due - taken;
    return taken;
}
