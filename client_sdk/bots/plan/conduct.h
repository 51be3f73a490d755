// What a bot does while it plays, by its group's behaviour.
#ifndef RP_BOTS_PLAN_CONDUCT_H
#define RP_BOTS_PLAN_CONDUCT_H

#include "light_mind.h"
#include "mind.h"
#include "plan.h"

typedef struct {
    const rp_plan_group *group;
    rp_light_mind light_mind;
    double stirs_until; // an idler, so as not to be dropped
    rp_mind mind;
} rp_conduct;

rp_conduct rp_conduct_begin(const rp_plan *plan, const rp_plan_group *group, rp_lore *lore,
                            rp_dice dice);

// Sets the client's input. Call it before each update.
void rp_conduct_play(rp_conduct *conduct, rp_client *client, double now);

void rp_conduct_notice(rp_conduct *conduct, const rp_event *event, double now);

#endif
