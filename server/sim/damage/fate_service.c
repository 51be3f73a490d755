#include "character/speech.h"
#include "combat/damage_downed.h"
#include "combat/damage_reactions.h"
#include "sim/damage/fates.h"
#include "sim/damage/windows.h"
#include "sim/possession/pilots.h"
#include "sim/service.h"

static void create(rp_world *world) {
    world->fates =
        rp_arena_take(&world->pool.arena, sizeof(rp_fates) + world->slot_count * sizeof(rp_fate));
}

static void forget(rp_world *world, rp_actor *actor) {
    rp_fate *fate = rp_fate_of(world, actor->id);
    *fate = (rp_fate){.former = {actor->id, fate->last_pilot}};
}

static bool has_health_left(const rp_game *game, const rp_state *state) {
    uint16_t health = rp_pawn_of(game, state)->health;
    return health == RP_NONE || rp_state_attribute(state, &game->rules, health)->current > 0;
}

// Poison is the doing of whoever was in the body that gave it, wherever that player is now.
rp_culprit rp_fate_culprit(const rp_world *world, rp_actor_id victim, rp_actor_id source) {
    if (source == 0) {
        return (rp_culprit){0};
    }
    if (source == world->fates->striker.body) {
        return world->fates->striker;
    }
    bool is_here = rp_stage_find(&world->stage, source) != NULL;
    const rp_mark *mark = rp_ledger_find(&rp_fate_of(world, victim)->ledger, source);
    if (mark != NULL && (world->stage.is_repeating || !is_here)) {
        return mark->culprit;
    }
    if (is_here) {
        return (rp_culprit){source, world->pilots[rp_actor_slot(source)]};
    }
    rp_culprit former = rp_fate_of(world, source)->former;
    return former.body == source ? former : (rp_culprit){source, 0};
}

static void note_injury(rp_world *world, rp_actor_id victim, rp_actor_id source) {
    if (source == 0 || source == victim) {
        return;
    }
    rp_culprit culprit = rp_fate_culprit(world, victim, source);
    if (culprit.pilot == 0 || culprit.pilot != world->pilots[rp_actor_slot(victim)]) {
        rp_ledger_note(&rp_fate_of(world, victim)->ledger,
                       (rp_mark){culprit, world->stage.tick, true});
    }
}

static void note_hit(rp_world *world, const rp_actor *victim, const rp_notice *notice) {
    const rp_hit_details *hit = notice->details;
    rp_fate *fate = rp_fate_of(world, victim->id);
    if (has_health_left(world->surroundings.game, victim->state)) {
        if (hit->absorbed > 0) {
            note_injury(world, victim->id, notice->source);
        }
    } else if (!fate->fatal_hit.has_come && hit->amount > 0) {
        fate->fatal_hit.has_come = true;
        fate->fatal_hit.zone = hit->zone;
        fate->fatal_hit.element = hit->element;
    }
}

// When a base is lowered, the current value is still that from before. So of several in one tick,
// the first to end the victim's health is the killer.
static void hear(rp_world *world, const rp_notice *notice) {
    const rp_game *game = world->surroundings.game;
    const rp_actor *victim = notice->kind == RP_NOTICE_LOWERED || notice->kind == RP_NOTICE_HIT
                                 ? rp_stage_find(&world->stage, notice->actor)
                                 : NULL;
    if (victim == NULL) {
        return;
    }
    if (notice->kind == RP_NOTICE_HIT) {
        note_hit(world, victim, notice);
    } else if (rp_pawn_of(game, victim->state)->health == notice->subject &&
               has_health_left(game, victim->state)) {
        note_injury(world, notice->actor, notice->source);
    }
}

// A player's reward goes to the body that it is in now. 0 if it is in none.
static rp_actor_id present_body(const rp_world *world, rp_culprit culprit) {
    if (culprit.pilot == 0 || (rp_stage_find(&world->stage, culprit.body) != NULL &&
                               world->pilots[rp_actor_slot(culprit.body)] == culprit.pilot)) {
        return culprit.body;
    }
    for (uint32_t slot = 0; slot < world->stage.actor_count; slot++) {
        if (world->pilots[slot] == culprit.pilot) {
            return world->stage.actors[slot].id;
        }
    }
    return 0;
}

// Whoever has downed a body is remembered for as long as it bleeds.
static rp_credit credit_for(const rp_world *world, const rp_actor *actor) {
    const rp_game *game = world->surroundings.game;
    const rp_fate *fate = rp_fate_of(world, actor->id);
    uint32_t tick = rp_state_is_downed(game, actor->state) ? fate->downed_tick : world->stage.tick;
    uint32_t memory = rp_ticks_of(game->damage->credit_seconds, world->stage.tick_rate);
    return rp_ledger_credit(&fate->ledger, tick - rp_min_u32(memory, tick));
}

static void send_reward(rp_world *world, rp_culprit culprit, uint16_t event, rp_actor_id victim) {
    rp_stage *stage = &world->stage;
    const rp_actor *body =
        event != RP_NONE ? rp_stage_find(stage, present_body(world, culprit)) : NULL;
    if (body != NULL) {
        rp_influence_send(stage, body,
                          &(rp_application){.source = victim, .cause = rp_stage_new_cause(stage)},
                          event, 0);
    }
}

static void put_to_death(rp_world *world, rp_actor *actor, rp_credit credit) {
    rp_stage *stage = &world->stage;
    const rp_game *game = world->surroundings.game;
    const rp_fate *fate = rp_fate_of(world, actor->id);
    rp_pilot_before_death(world, actor);
    rp_demise demise = {.victim = actor->id,
                        .pilot = world->pilots[rp_actor_slot(actor->id)],
                        .credit = credit,
                        .zone = fate->fatal_hit.has_come ? fate->fatal_hit.zone : RP_NONE,
                        .element = fate->fatal_hit.has_come ? fate->fatal_hit.element : RP_NONE};
    rp_actor_id killer = present_body(world, credit.killer);
    rp_body_of(actor->state)->is_dead = true;
    rp_actor_wake(actor);
    rp_actor_fall_silent(stage, actor);
    rp_reaction_stop(stage, actor);
    rp_downed_end(stage, actor);
    rp_ability_cancel_all(stage, actor);
    rp_buttons_let_go(stage, actor);
    rp_pawn_apply(stage, actor, rp_pawn_of(game, actor->state)->on_death,
                  killer != 0 && !rp_actor_is_beyond_reach(stage, actor, killer) ? killer
                                                                                 : actor->id);
    send_reward(world, credit.killer, game->damage->events.killed, actor->id);
    for (uint32_t index = 0; index < RP_MAX_ASSISTS; index++) {
        send_reward(world, (rp_culprit){.pilot = credit.assists[index]},
                    game->damage->events.assisted, actor->id);
    }
    if (world->observer.died != NULL) {
        world->observer.died(world->observer.context, &demise);
    }
}

void rp_fate_kill_with(rp_world *world, rp_actor *rider, const rp_actor *carrier) {
    if (!rp_body_of(rider->state)->is_dead) {
        put_to_death(world, rider, credit_for(world, carrier));
    }
}

void rp_fate_kill(rp_world *world, rp_actor *actor) {
    rp_fate_kill_with(world, actor, actor);
}

static bool has_fallen_out(const rp_world *world, const rp_state *state) {
    const rp_level *level = world->surroundings.level;
    return level != NULL && rp_body_of(state)->motion.position.y < level->kill_height;
}

static bool is_protected(const rp_game *game, const rp_state *state) {
    return rp_damage_has_tag(game, state, game->damage->modes.cannot_die) ||
           rp_damage_has_tag(game, state, game->damage->modes.invincible);
}

static bool go_down(rp_world *world, rp_actor *actor) {
    world->fates->striker = credit_for(world, actor).killer;
    rp_actor_id source = world->fates->striker.body;
    bool has_gone_down = rp_downed_begin(&world->stage, actor, source != 0 ? source : actor->id);
    world->fates->striker = (rp_culprit){0};
    if (has_gone_down) {
        rp_fate_of(world, actor->id)->downed_tick = world->stage.tick;
    }
    return has_gone_down;
}

static bool is_doomed(rp_world *world, rp_actor *actor) {
    const rp_game *game = world->surroundings.game;
    if (has_fallen_out(world, actor->state)) {
        return true;
    }
    bool is_spent =
        !has_health_left(game, actor->state) || rp_downed_has_bled_out(game, actor->state);
    return is_spent && !is_protected(game, actor->state) && !go_down(world, actor);
}

static void judge_all(rp_world *world) {
    world->fates->has_sampled = false;
    for (uint32_t slot = 0; slot < world->stage.actor_count; slot++) {
        rp_stage_prefetch_ahead(&world->stage, slot, RP_BODY_PREFETCH_BYTES);
        rp_actor *actor = &world->stage.actors[slot];
        rp_fate *fate = &world->fates->by_slot[slot];
        if (actor->state == NULL) {
            continue;
        }
        if (world->pilots[slot] != 0) {
            fate->last_pilot = world->pilots[slot];
        }
        if (!rp_body_of(actor->state)->is_dead && is_doomed(world, actor)) {
            rp_fate_kill(world, actor);
        }
        fate->fatal_hit.has_come = false;
    }
}

const rp_service rp_fate_service = {.create = create,
                                    .body_removed = forget,
                                    .before_step = rp_windows_sample,
                                    .after_step = judge_all,
                                    .hear = hear};
