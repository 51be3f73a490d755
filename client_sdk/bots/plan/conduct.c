#include "conduct.h"

static const double stir_seconds = 0.3;

static rp_temper temper_of(rp_behaviour behaviour) {
    switch (behaviour) {
    case RP_BEHAVIOUR_WANDERER:
        return RP_TEMPER_WANDERS;
    case RP_BEHAVIOUR_DEMOLISHER:
        return RP_TEMPER_DEMOLISHES;
    default:
        return RP_TEMPER_FIGHTS;
    }
}

rp_conduct rp_conduct_begin(const rp_plan *plan, const rp_plan_group *group, rp_lore *lore,
                            rp_dice dice) {
    rp_temper temper = temper_of(group->behaviour);
    return (rp_conduct){.group = group,
                        .light_mind = {.dice = dice, .is_peaceful = temper == RP_TEMPER_WANDERS},
                        .mind = {.temper = temper,
                                 .is_duelling = plan->duellists.count > 0,
                                 .dice = dice,
                                 .hands.lore = lore}};
}

void rp_conduct_play(rp_conduct *conduct, rp_client *client, double now) {
    switch (conduct->group->behaviour) {
    case RP_BEHAVIOUR_SPECTATOR:
        break;
    case RP_BEHAVIOUR_IDLER:
        rp_client_set_input(client, &(rp_input){.forward = now < conduct->stirs_until ? 1 : 0});
        break;
    default:
        if (conduct->group->is_light) {
            rp_light_mind_play(&conduct->light_mind, client, now);
        } else {
            rp_mind_play(&conduct->mind, client, now);
        }
    }
}

void rp_conduct_notice(rp_conduct *conduct, const rp_event *event, double now) {
    if (event->kind == RP_EVENT_IDLE_WARNING) {
        conduct->stirs_until = now + stir_seconds;
    } else if (!conduct->group->is_light) {
        rp_mind_notice(&conduct->mind, event);
    }
}
