#include "cost.h"

#include "clock.h"

#include <malloc.h>

enum { UPDATES_FOR_ONE_TIMED = 16 };

// By chance, since every so many would always fall on the same bots.
void rp_bots_cost_begin(rp_bots_cost *cost) {
    cost->updates++;
    cost->is_timing = rp_dice_roll(&cost->dice) % UPDATES_FOR_ONE_TIMED == 0;
    if (cost->is_timing) {
        cost->timed_updates++;
        cost->lap_began_at = rp_clock_seconds(CLOCK_THREAD_CPUTIME_ID);
    }
}

void rp_bots_cost_lap(rp_bots_cost *cost, double *sum) {
    if (cost->is_timing) {
        double now = rp_clock_seconds(CLOCK_THREAD_CPUTIME_ID);
        *sum += now - cost->lap_began_at;
        cost->lap_began_at = now;
    }
}

double rp_bots_cost_mean(const rp_bots_cost *cost, double sum) {
    return cost->timed_updates > 0 ? sum / (double)cost->timed_updates : 0;
}

double rp_heap_bytes_in_use(void) {
#ifdef __GLIBC__
    struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd);
#else
    return 0;
#endif
}
