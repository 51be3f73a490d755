#include "sim/damage/landing.h"

#include "base/hash.h"
#include "sim/damage/fates.h"

bool rp_blow_reaches_allies(const rp_world *world, const rp_blow *blow) {
    (void)world;
    return blow->strike->hits_allies;
}

static void give_cue(const rp_world *world, const rp_blow *blow, const rp_impact *impact) {
    rp_notice cue = {.kind = RP_NOTICE_CUE_EXECUTED,
                     .actor = impact->victim,
                     .source = blow->striker,
                     .subject = blow->strike->cue,
                     .cause = impact->cause,
                     .level = blow->level};
    if (cue.subject != RP_NONE && world->observer.notice != NULL) {
        world->observer.notice(world->observer.context, &cue, &impact->place);
    }
}

static void tell_striker(rp_stage *stage, const rp_blow *blow, const rp_impact *impact) {
    rp_actor_id victim = impact->victim;
    rp_actor *striker = rp_stage_find(stage, blow->striker);
    // A new target is a correction for the striker, so only an ability that reads it gets one.
    if (striker != NULL && blow->strike->ability->uses_target) {
        rp_ability_retarget(striker, blow->run, victim);
    }
    if (blow->strike->event != RP_NONE) {
        rp_event_send(stage, blow->striker,
                      &(rp_game_event){.tag = blow->strike->event,
                                       .only_ability = RP_NONE,
                                       .sender = victim,
                                       .cause = impact->cause});
    }
}

rp_landing rp_blow_land(rp_world *world, const rp_blow *blow, const rp_impact *impact) {
    rp_stage *stage = &world->stage;
    rp_actor *victim = rp_stage_find(stage, impact->victim);
    rp_culprit outer = world->fates->striker;
    if (blow->pilot != 0) {
        world->fates->striker = (rp_culprit){blow->striker, blow->pilot};
    }
    give_cue(world, blow, impact);
    const rp_strike *strike = blow->strike;
    for (uint32_t index = 0; index < strike->effects.count; index++) {
        rp_effect_apply(stage, victim,
                        &(rp_application){.effect = strike->effects.items[index],
                                          .source = blow->striker,
                                          .source_at_launch = blow->striker_at_launch,
                                          .level = blow->level,
                                          .callers = blow->callers,
                                          .caller_count = strike->callers.count,
                                          .cause = rp_hash_pair(impact->cause, index)});
    }
    world->fates->striker = outer;
    tell_striker(stage, blow, impact);
    return RP_LANDING_HIT;
}
