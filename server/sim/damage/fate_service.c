#include "sim/damage/fates.h"
#include "sim/possession/pilots.h"
#include "sim/service.h"

// A death this long after the last injury is nobody's doing.
static const float credit_seconds = 10;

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
static rp_culprit culprit_behind(const rp_world *world, rp_actor_id victim, rp_actor_id source) {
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
    rp_culprit culprit = culprit_behind(world, victim, source);
    if (culprit.pilot == 0 || culprit.pilot != world->pilots[rp_actor_slot(victim)]) {
        rp_ledger_note(&rp_fate_of(world, victim)->ledger,
                       (rp_mark){culprit, world->stage.tick, true});
    }
}

// The current value is still that from before the change, so only the first to end it is the
// killer.
static void hear(rp_world *world, const rp_notice *notice) {
    if (notice->kind != RP_NOTICE_LOWERED) {
        return;
    }
    const rp_game *game = world->surroundings.game;
    const rp_actor *victim = rp_stage_find(&world->stage, notice->actor);
    if (victim != NULL && rp_pawn_of(game, victim->state)->health == notice->subject &&
        has_health_left(game, victim->state)) {
        note_injury(world, notice->actor, notice->source);
    }
}

// A player's reward goes to the body that it is in now. 0 if it is in none.
static rp_actor_id present_body(const rp_world *world, rp_culprit culprit) {
    if (culprit.pilot == 0) {
        return culprit.body;
    }
    for (uint32_t slot = 0; slot < world->stage.actor_count; slot++) {
        if (world->pilots[slot] == culprit.pilot) {
            return world->stage.actors[slot].id;
        }
    }
    return 0;
}

void rp_fate_kill(rp_world *world, rp_actor *actor) {
    rp_stage *stage = &world->stage;
    if (rp_body_of(actor->state)->is_dead) {
        return;
    }
    rp_pilot_before_death(world, actor);
    uint32_t memory = rp_min_u32(rp_ticks_of(credit_seconds, stage->tick_rate), stage->tick);
    rp_demise demise = {
        .victim = actor->id,
        .pilot = world->pilots[rp_actor_slot(actor->id)],
        .credit = rp_ledger_credit(&rp_fate_of(world, actor->id)->ledger, stage->tick - memory)};
    rp_actor_id killer = present_body(world, demise.credit.killer);
    rp_body_of(actor->state)->is_dead = true;
    rp_actor_wake(actor);
    rp_ability_cancel_all(stage, actor);
    rp_buttons_hold(stage, actor, 0);
    rp_pawn_apply(stage, actor, rp_pawn_of(world->surroundings.game, actor->state)->on_death,
                  killer != 0 ? killer : actor->id);
    if (world->observer.died != NULL) {
        world->observer.died(world->observer.context, &demise);
    }
}

static bool has_fallen_out(const rp_world *world, const rp_state *state) {
    const rp_level *level = world->surroundings.level;
    return level != NULL && rp_body_of(state)->motion.position.y < level->kill_height;
}

static void judge_all(rp_world *world) {
    for (uint32_t slot = 0; slot < world->stage.actor_count; slot++) {
        rp_actor *actor = &world->stage.actors[slot];
        if (actor->state == NULL) {
            continue;
        }
        if (world->pilots[slot] != 0) {
            world->fates->by_slot[slot].last_pilot = world->pilots[slot];
        }
        if (!has_health_left(world->surroundings.game, actor->state) ||
            has_fallen_out(world, actor->state)) {
            rp_fate_kill(world, actor);
        }
    }
}

const rp_service rp_fate_service = {
    .create = create, .body_removed = forget, .after_step = judge_all, .hear = hear};
