// Divides a worker's waking time among phases. It belongs to that worker's thread.
#ifndef RP_HOST_TIMEKEEPER_H
#define RP_HOST_TIMEKEEPER_H

#include "host/figures.h"
#include "host/timeline.h"

typedef struct {
    rp_figures *figures;
    rp_timeline *timeline; // while a trace is being taken; otherwise NULL
    bool is_awake;
    rp_work_phase phase;
    uint64_t since;
} rp_timekeeper;

// Returns when that phase began, on the clock of uv_hrtime.
uint64_t rp_timekeeper_enter(rp_timekeeper *timekeeper, rp_work_phase phase);

// Until it next enters a phase, the time is nobody's.
void rp_timekeeper_rest(rp_timekeeper *timekeeper);

rp_stopwatch rp_timekeeper_stopwatch(rp_timekeeper *timekeeper);

#endif
