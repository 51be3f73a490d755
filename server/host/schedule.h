// When ticks are due. Times are nanoseconds on a clock that never goes back.
#ifndef RP_HOST_SCHEDULE_H
#define RP_HOST_SCHEDULE_H

#include <stdbool.h>
#include <stdint.h>

enum { RP_NANOSECONDS_IN_SECOND = 1000000000, RP_MAX_CATCH_UP_TICKS = 8 };

static inline double rp_seconds_of(uint64_t nanoseconds) {
    return (double)nanoseconds / RP_NANOSECONDS_IN_SECOND;
}

typedef struct {
    uint64_t start;
    uint32_t tick_rate;
    uint64_t next_tick;
} rp_schedule;

typedef struct {
    bool is_late;           // the tick after it is already due
    uint64_t skipped_ticks; // never to be run: the game falls behind the clock by so many
} rp_overrun;

uint64_t rp_schedule_deadline(const rp_schedule *schedule);

// Makes the next tick the first that is not yet due.
void rp_schedule_begin(rp_schedule *schedule, uint64_t now);

// Moves past the next tick, which must be due.
rp_overrun rp_schedule_take(rp_schedule *schedule, uint64_t now);

#endif
