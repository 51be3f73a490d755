// What a bot does while it plays, by its group's behaviour.
#ifndef RP_BOTS_PLAN_CONDUCT_H
#define RP_BOTS_PLAN_CONDUCT_H

#include "casting.h"
#include "light_mind.h"
#include "mimic.h"
#include "mind.h"

typedef struct {
    const rp_load_plan_group *group;
    rp_light_mind light_mind;
    double stirs_until; // an idler, so as not to be dropped
    rp_mimic mimic;
    rp_mind mind;
} rp_conduct;

rp_conduct rp_conduct_begin(const rp_load_plan *plan, const rp_bot_seat *seat, rp_lore *lore,
                            rp_dice dice, double now);

// Whether the client's game has all that it needs. If not, the client's error says why.
bool rp_conduct_fits(const rp_conduct *conduct, const rp_client *client);

// Sets the client's input. Call it before each update.
void rp_conduct_play(rp_conduct *conduct, rp_client *client, double now);

void rp_conduct_notice(rp_conduct *conduct, const rp_event *event, double now);

#endif
