#include "conduct.h"

#include "replay/takes.h"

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

// Copies of a take begin anywhere in it, or they would all press in the same tick.
static rp_mimic begin_mimic(const rp_bot_seat *seat, rp_dice dice, double now) {
    const rp_load_plan_group *group = seat->group;
    if (group->take_count == 0) {
        return (rp_mimic){0};
    }
    double fraction = seat->turn < group->take_count ? 0 : rp_dice_between(&dice, 0, 1);
    return rp_mimic_begin(&group->takes[seat->turn % group->take_count], fraction, now);
}

rp_conduct rp_conduct_begin(const rp_load_plan *plan, const rp_bot_seat *seat, rp_lore *lore,
                            rp_dice dice, double now) {
    const rp_load_plan_group *group = seat->group;
    rp_temper temper = temper_of(group->behaviour);
    return (rp_conduct){.group = group,
                        .light_mind = {.dice = dice, .is_peaceful = temper == RP_TEMPER_WANDERS},
                        .mimic = begin_mimic(seat, dice, now),
                        .mind = {.temper = temper,
                                 .is_duelling = plan->duellists.count > 0,
                                 .dice = dice,
                                 .hands.lore = lore}};
}

bool rp_conduct_fits(const rp_conduct *conduct, const rp_client *client) {
    return conduct->mimic.take == NULL || rp_mimic_fits(&conduct->mimic, client);
}

void rp_conduct_play(rp_conduct *conduct, rp_client *client, double now) {
    switch (conduct->group->behaviour) {
    case RP_BEHAVIOUR_SPECTATOR:
        break;
    case RP_BEHAVIOUR_RECORDED:
        rp_mimic_play(&conduct->mimic, client, now);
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
