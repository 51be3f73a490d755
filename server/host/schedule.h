// When ticks are due. Times are nanoseconds on a clock that never goes back.
#ifndef RP_HOST_SCHEDULE_H
#define RP_HOST_SCHEDULE_H

#include <stdint.h>

enum { RP_NANOSECONDS_IN_SECOND = 1000000000, RP_MAX_CATCH_UP_TICKS = 8 };

typedef struct {
    uint64_t start;
    uint32_t tick_rate;
    uint64_t next_tick;
    uint64_t late_ticks;    // run only when the one after was already due
    uint64_t skipped_ticks; // never run: the game fell behind the clock by so many
} rp_schedule;

uint64_t rp_schedule_deadline(const rp_schedule *schedule);

// Returns how many ticks to run now, and moves on past them.
uint32_t rp_schedule_take(rp_schedule *schedule, uint64_t now);

#endif
