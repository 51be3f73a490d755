#include "plan.h"

#include <math.h>
#include <stdlib.h>

const char *const rp_behaviour_names[] = {"fighter",   "wanderer",     "demolisher", "idler",
                                          "spectator", "reconnecting", "recorded",   NULL};

const char *const rp_token_source_names[] = {"none", "admin", "key", NULL};

rp_load_plan rp_load_plan_blank(void) {
    return (rp_load_plan){.seed = 1,
                          .joins_per_second = RP_PLAN_USUAL_JOINS_PER_SECOND,
                          .absence_seconds = 1,
                          .shard_count = 1};
}

void rp_load_plan_release(rp_load_plan *plan) {
    for (uint32_t index = 0; index < plan->thresholds.count; index++) {
        free(plan->thresholds.items[index].text);
    }
    free(plan->servers.items);
    free(plan->groups.items);
    free(plan->links.items);
    free(plan->stages.items);
    free(plan->thresholds.items);
    rp_arena_release(&plan->arena);
}

const char *rp_group_kind(const rp_load_plan_group *group) {
    return group->is_light ? "light" : "full";
}

rp_load_plan_texts rp_load_plan_number_sessions(rp_load_plan *plan, uint32_t count) {
    rp_load_plan_texts names = {RP_ARENA_NEW(&plan->arena, const char *, count), count};
    for (uint32_t index = 0; index < count; index++) {
        names.items[index] = rp_arena_format(&plan->arena, "%u", index + 1);
    }
    return names;
}

uint32_t rp_load_plan_peak(const rp_load_plan *plan) {
    uint32_t peak = 0;
    for (uint32_t index = 0; index < plan->stages.count; index++) {
        uint32_t players = plan->stages.items[index].players;
        peak = players > peak ? players : peak;
    }
    return peak;
}

double rp_load_plan_seconds(const rp_load_plan *plan) {
    double seconds = 0;
    for (uint32_t index = 0; index < plan->stages.count; index++) {
        seconds += plan->stages.items[index].seconds;
    }
    return seconds;
}

// A ramp takes its first step at once, and so has taken its last before it ends.
uint32_t rp_load_plan_players_at(const rp_load_plan_stage *stage, double seconds) {
    if (stage->kind != RP_STAGE_RAMP || seconds >= stage->seconds) {
        return stage->players;
    }
    double change = (double)stage->players - stage->players_before;
    double steps = fmin(floor(fabs(change) * seconds / stage->seconds) + 1, fabs(change));
    return (uint32_t)(stage->players_before + copysign(steps, change));
}
