// The clocks of riposte-bots, in seconds.
#ifndef RP_BOTS_CLOCK_H
#define RP_BOTS_CLOCK_H

#include <time.h>

static inline double rp_clock_seconds(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static inline double rp_bots_now(void) {
    return rp_clock_seconds(CLOCK_MONOTONIC);
}

#endif
