#include "sim/damage/landing.h"

#include "sim/damage/fates.h"
#include "sim/damage/windows.h"

// Behind a blow that has no weight of its own, and no striker.
static const float usual_kilograms = 80;

bool rp_blow_reaches_allies(const rp_world *world, const rp_blow *blow) {
    return blow->strike->hits_allies ||
           rp_damage_reaches_allies(world->surroundings.game, blow->strike->damage);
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
    if (striker != NULL && blow->strike->ability != NULL && blow->strike->ability->uses_target) {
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

static rp_application influence_of(const rp_blow *blow, const rp_impact *impact) {
    return (rp_application){.source = blow->striker,
                            .source_at_launch = blow->striker_at_launch,
                            .level = blow->level,
                            .callers = blow->callers,
                            .caller_count = blow->strike->callers.count,
                            .cause = impact->cause};
}

static float striker_weight(const rp_world *world, const rp_blow *blow) {
    const rp_actor *striker = rp_stage_find(&world->stage, blow->striker);
    const rp_state *state = striker != NULL ? striker->state : blow->striker_at_launch;
    return state != NULL ? rp_pawn_of(world->surroundings.game, state)->weight : 0;
}

rp_heft rp_blow_heft(rp_world *world, const rp_blow *blow) {
    const rp_damage *damage = blow->strike->damage;
    if (damage == NULL) {
        return (rp_heft){0};
    }
    rp_application influence = influence_of(blow, &(rp_impact){.cause = blow->cause});
    float amount = rp_influence_value(&world->stage, NULL, &influence, &damage->amount);
    float force = rp_influence_value(&world->stage, NULL, &influence, &damage->force);
    if (damage->structures.is_given) {
        amount = rp_finite(
            amount * rp_influence_value(&world->stage, NULL, &influence, &damage->structures));
    }
    float weight = damage->weight > 0 ? damage->weight : striker_weight(world, blow);
    return (rp_heft){rp_max(amount, 0),
                     rp_finite(rp_max(force, 0) * (weight > 0 ? weight : usual_kilograms))};
}

static rp_landing deal_damage(rp_world *world, const rp_blow *blow, const rp_impact *impact,
                              rp_actor *victim) {
    static const rp_landing landings[RP_ENDS_KINDS] = {[RP_ENDS_GUARDED] = RP_LANDING_BLOCKED,
                                                       [RP_ENDS_PARRIED] = RP_LANDING_BLOCKED,
                                                       [RP_ENDS_IMMUNE] = RP_LANDING_BLOCKED,
                                                       [RP_ENDS_DODGED] = RP_LANDING_EVADED};
    bool has_approach = rp_vec3_dot(impact->approach, impact->approach) > 0;
    rp_harm harm = {.damage = blow->strike->damage,
                    .influence = influence_of(blow, impact),
                    .share = impact->share,
                    .zone = impact->zone,
                    .has_place = true,
                    .place = impact->place,
                    .direction = impact->direction,
                    .approach = has_approach ? impact->approach : impact->direction,
                    .weight = striker_weight(world, blow),
                    .is_from_ally = rp_are_allies(blow->team, rp_body_of(victim->state)->team),
                    .windows = rp_windows_against(world, victim, impact->view_lag)};
    return landings[rp_harm_deal(&world->stage, victim, &harm)];
}

// Effects get the share as a caller value, unless the strike has its own of that name.
static void apply_effects(rp_world *world, const rp_blow *blow, const rp_impact *impact,
                          rp_actor *victim) {
    uint16_t name = world->surroundings.game->strikes->share_caller;
    rp_application influence = influence_of(blow, impact);
    rp_caller_value callers[RP_MAX_CALLER_VALUES];
    bool adds_share = name != RP_NONE && influence.caller_count < RP_MAX_CALLER_VALUES;
    for (uint32_t index = 0; index < influence.caller_count; index++) {
        callers[index] = blow->callers[index];
        adds_share &= callers[index].name != name;
    }
    if (adds_share) {
        callers[influence.caller_count++] = (rp_caller_value){name, impact->share};
    }
    influence.callers = callers;
    rp_influence_apply(&world->stage, victim, &influence, blow->strike->effects);
}

// Whatever it leaves on the victim may hurt later, when the striker's player is somewhere else.
static void leave_mark(rp_world *world, rp_actor_id victim) {
    rp_culprit striker = world->fates->striker;
    if (striker.pilot != 0 && striker.body != victim) {
        rp_ledger_note(&rp_fate_of(world, victim)->ledger,
                       (rp_mark){striker, world->stage.tick, false});
    }
}

rp_landing rp_blow_land(rp_world *world, const rp_blow *blow, const rp_impact *impact) {
    rp_actor *victim = rp_stage_find(&world->stage, impact->victim);
    rp_culprit outer = world->fates->striker;
    world->fates->striker = (rp_culprit){blow->striker, blow->pilot};
    rp_landing landing =
        blow->strike->damage != NULL ? deal_damage(world, blow, impact, victim) : RP_LANDING_HIT;
    if (landing == RP_LANDING_HIT) {
        leave_mark(world, impact->victim);
        give_cue(world, blow, impact);
        apply_effects(world, blow, impact, victim);
    }
    world->fates->striker = outer;
    if (landing == RP_LANDING_HIT) {
        tell_striker(&world->stage, blow, impact);
    }
    return landing;
}
