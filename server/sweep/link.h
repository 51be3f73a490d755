// Plays routes through a real SDK client, over a simulated link, and looks for corrections.
#ifndef RP_SWEEP_LINK_H
#define RP_SWEEP_LINK_H

#include "rehearsal/repertoire.h"
#include "sweep/lookout.h"
#include "sweep/trial.h"

// One session and its client, which serve many routes in one level. Ready when zeroed.
typedef struct {
    rp_rehearsal *rehearsal;
    rp_script script;
    rp_trial trial;
    rp_ward player;
    rp_lookout lookout;
} rp_sweep_link;

typedef struct {
    rp_progress progress;
    bool was_started_by_help;          // and so before the stretch in which corrections count
    uint32_t excuses;                  // a bit for each disturbance that led to a correction
    uint32_t mispredictions;           // corrections without an excuse
    uint32_t first_misprediction_tick; // of the route
    char breakdown[RP_FAULT_BYTES];    // why the client was disconnected, or ""
} rp_link_outcome;

// The link must stay where it is until it is released.
rp_link_outcome rp_sweep_link_play(rp_sweep_link *link, rp_repertoire *repertoire,
                                   double round_trip_seconds, const rp_route *route,
                                   uint32_t ticks);
void rp_sweep_link_release(rp_sweep_link *link);

#endif
