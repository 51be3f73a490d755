// Starts abilities, ends and cancels them in every way, and plays them over a link. docs/sweep.md
// says what it looks for.
#ifndef RP_SWEEP_SWEEP_H
#define RP_SWEEP_SWEEP_H

#include "sweep/lookout.h"

#include <stdio.h>

typedef struct {
    const rp_files *files; // with the level of sweep/yard.h
    const rp_game *game;   // compiled from those
    const bool *wanted;    // by ability
    double round_trip_seconds;
    bool is_quick; // it does not cancel at a tick with the bearings of the one before
    FILE *routes;  // where to print how each ability is started, or NULL
    FILE *excuses; // where to print each ability's excuses, or NULL
} rp_sweep_options;

typedef struct {
    uint32_t abilities;
    uint32_t by_cause[RP_DISTURBANCE_KINDS];
} rp_excuse_count;

typedef struct {
    uint32_t abilities;
    uint32_t cancels;
    uint32_t failed;

    // Those that passed over the link are of the first three kinds.
    uint32_t linked;
    uint32_t clean;              // a run had no correction at all
    uint32_t clean_once_started; // likewise, after the sweep's help had started it
    rp_excuse_count in_plainest_run;
    rp_excuse_count in_other_runs;
} rp_sweep_totals;

// Reports an error for each fault, and a warning for an ability that it could only start in vain.
rp_sweep_totals rp_sweep(const rp_sweep_options *options, rp_report *report);

#endif
