// What the SDK, and the bots' own play, take of the machine that runs them.
#ifndef RP_BOTS_COST_H
#define RP_BOTS_COST_H

#include "dice.h"

#include <stdbool.h>

// Reading the thread's processor time is a system call, so only some updates are timed. It is ready
// when zeroed.
typedef struct {
    uint64_t updates; // of bots that were playing
    uint64_t timed_updates;
    double thinking_seconds; // these two summed over the timed ones
    double update_seconds;
    double client_bytes; // the mean, of the heap; 0 until two or more have left at the end
    rp_dice dice;
    bool is_timing;
    double lap_began_at;
} rp_bots_cost;

// Counts an update. If that is one to time, each lap adds the time since the last to a sum.
void rp_bots_cost_begin(rp_bots_cost *cost);
void rp_bots_cost_lap(rp_bots_cost *cost, double *sum);

// Of one of the sums, for an update.
double rp_bots_cost_mean(const rp_bots_cost *cost, double sum);

// Of the whole process; 0 unless the heap is the GNU C library's.
double rp_heap_bytes_in_use(void);

#endif
