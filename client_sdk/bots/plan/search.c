#include "search.h"

#include "clock.h"

#include <stdio.h>

uint32_t rp_capacity_next_try(const rp_load_plan_capacity *capacity, uint32_t passed,
                              uint32_t missed) {
    if (passed == 0) {
        return missed == 0 ? capacity->least_players : 0;
    }
    if (missed != 0) {
        return missed - passed > capacity->within_players ? (passed + missed) / 2 : 0;
    }
    if (passed == capacity->most_players) {
        return 0;
    }
    return 2 * passed < capacity->most_players ? 2 * passed : capacity->most_players;
}

// Only the last of its three stages is judged.
static bool try_players(rp_load_run *run, uint32_t players) {
    const rp_load_plan_capacity *capacity = &run->plan->capacity;
    char names[3][32];
    snprintf(names[0], sizeof names[0], "ramp to %u", players);
    snprintf(names[1], sizeof names[1], "settle at %u", players);
    snprintf(names[2], sizeof names[2], "try %u", players);
    rp_load_plan_stage ramp = {.name = names[0], .kind = RP_STAGE_RAMP, .players = players};
    rp_load_plan_stage settle = {.name = names[1],
                                 .kind = RP_STAGE_HOLD,
                                 .players = players,
                                 .seconds = capacity->settle_seconds};
    rp_load_plan_stage trial = {.name = names[2],
                                .kind = RP_STAGE_CHURN,
                                .players = players,
                                .seconds = capacity->seconds,
                                .leaves_per_minute = capacity->leaves_per_minute,
                                .needs_all = true};
    rp_fleet_recall(run->fleet, rp_bots_now());
    return rp_load_run_stage(run, &ramp) &&
           (settle.seconds == 0 || rp_load_run_stage(run, &settle)) &&
           rp_load_run_stage(run, &trial);
}

void rp_capacity_search(rp_load_run *run) {
    uint32_t passed = 0;
    uint32_t missed = 0;
    uint32_t players = run->plan->capacity.least_players;
    while (players != 0 && try_players(run, players)) {
        if (rp_load_record_step_done(&run->record, players) == RP_VERDICT_PASSED) {
            passed = players;
        } else {
            missed = players;
        }
        players = rp_capacity_next_try(&run->plan->capacity, passed, missed);
    }
}
