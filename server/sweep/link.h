// Plays routes through a real SDK client, over a simulated link, and looks for corrections.
#ifndef RP_SWEEP_LINK_H
#define RP_SWEEP_LINK_H

#include "rehearsal/repertoire.h"
#include "sweep/trial.h"

// One session and its client, which serve many routes in one level. Ready when zeroed.
typedef struct {
    rp_rehearsal *rehearsal;
    rp_client *client;
    rp_script script;
    rp_trial trial;
} rp_sweep_link;

typedef struct {
    bool has_started;
    uint32_t corrections;           // but for those that follow a disturbance
    uint32_t first_correction_tick; // of the route
} rp_link_outcome;

// The link must stay where it is until it is released.
rp_link_outcome rp_sweep_link_play(rp_sweep_link *link, rp_repertoire *repertoire,
                                   double round_trip_seconds, const rp_route *route,
                                   uint32_t ticks);
void rp_sweep_link_release(rp_sweep_link *link);

#endif
