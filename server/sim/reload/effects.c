// Effects keep their serial numbers, stacks and remaining time. One that has changed is computed
// again; one that has gone, or is now of another kind, is dropped without its follow-ups.
#include "ability/runtime.h"
#include "base/scalar.h"
#include "pilots/possession.h"
#include "sim/reload/move.h"

// RP_NONE if its instances cannot go on.
static uint16_t successor_of(const rp_move *move, uint16_t old) {
    uint16_t number = RP_RENUMBER(&move->games, rules.effect_names, old);
    if (number == RP_NONE) {
        return RP_NONE;
    }
    const rp_effect *before = &move->games.from->rules.effects[old];
    const rp_effect *after = &move->games.to->rules.effects[number];
    bool is_alike =
        before->lifetime == after->lifetime && before->is_periodic == after->is_periodic;
    return is_alike ? number : RP_NONE;
}

static void copy_callers(const rp_move *move, const rp_active_effect *old,
                         rp_active_effect *active) {
    const rp_effect *effect = &move->games.to->rules.effects[active->effect];
    const rp_caller_value *given =
        rp_effect_callers(&move->games.from->rules.effects[old->effect], old);
    active->caller_count = 0;
    for (uint32_t index = 0; index < old->caller_count; index++) {
        uint16_t name = RP_RENUMBER(&move->games, rules.caller_names, given[index].name);
        if (name != RP_NONE) {
            rp_effect_callers(effect, active)[active->caller_count++] =
                (rp_caller_value){name, given[index].value};
        }
    }
    active->words = (uint16_t)rp_effect_words(effect, active->caller_count);
}

static void copy_effect(const rp_move *move, const rp_active_effect *old, rp_actor *actor) {
    rp_effect_copy copy = {.words = {0}};
    copy.active = *old;
    copy.active.effect = successor_of(move, old->effect);
    if (copy.active.effect == RP_NONE) {
        return;
    }
    const rp_effect *effect = &move->games.to->rules.effects[copy.active.effect];
    if (move->same_effects[old->effect]) {
        memcpy(copy.active.values, old->values,
               (effect->modifier_count + effect->let_count) * sizeof(float));
    }
    uint32_t most_stacks = effect->stacking.is_on ? effect->stacking.limit : 1;
    copy.active.stacks = (uint16_t)rp_min_u32(old->stacks, most_stacks);
    copy_callers(move, old, &copy.active);
    rp_copy_effect(rp_append(&move->to->stage, actor, RP_SECTION_EFFECTS, copy.active.words),
                   &copy.active);
}

void rp_move_copy_effects(const rp_move *move, const rp_actor *old, rp_actor *actor) {
    RP_EACH_EFFECT (active, old->state) {
        copy_effect(move, active, actor);
    }
}

static void retime(rp_stage *stage, const rp_actor *actor, rp_active_effect *active,
                   float seconds) {
    if (seconds > 0 && seconds != active->period_seconds) {
        active->period_seconds = rp_max(seconds, RP_SHORTEST_PERIOD_SECONDS);
        active->period_start = rp_actor_time(stage, actor);
        active->executions = 0;
        rp_schedule_execution(stage, active);
    }
}

static void revalue(rp_stage *stage, const rp_actor *actor, rp_active_effect *active) {
    const rp_effect *effect = &stage->rules->effects[active->effect];
    rp_scope scope = rp_effect_scope(stage, actor, active);
    for (uint32_t index = 0; index < effect->let_count; index++) {
        active->values[effect->modifier_count + index] = rp_evaluate(&scope, &effect->lets[index]);
    }
    for (uint32_t index = 0; index < effect->modifier_count; index++) {
        active->values[index] = rp_evaluate(&scope, &effect->modifiers[index].value);
    }
    if (effect->is_periodic) {
        retime(stage, actor, active, rp_evaluate(&scope, &effect->period));
    }
}

void rp_move_revalue_effects(const rp_move *move, const rp_actor *old, rp_actor *actor) {
    rp_stage *stage = &move->to->stage;
    RP_EACH_EFFECT (active, actor->state) {
        const rp_active_effect *former = rp_find_effect(old->state, active->serial);
        if (former != NULL && !move->same_effects[former->effect]) {
            revalue(stage, actor, active);
        }
        rp_actor *source = rp_stage_find(stage, active->source);
        if (stage->rules->effects[active->effect].follows_source && source != NULL &&
            source != actor) {
            source->is_followed = true;
            actor->follows_others = true;
        }
    }
}

static bool has_successor(const rp_move *move, rp_ids old_list, uint16_t effect) {
    for (uint32_t index = 0; index < old_list.count; index++) {
        if (successor_of(move, old_list.items[index]) == effect) {
            return true;
        }
    }
    return false;
}

static void follow_list(const rp_move *move, rp_actor *actor, rp_ids before, rp_ids after) {
    rp_stage *stage = &move->to->stage;
    for (uint32_t index = 0; index < before.count; index++) {
        uint16_t effect = successor_of(move, before.items[index]);
        if (effect != RP_NONE && !rp_ids_have(after, effect)) {
            rp_effect_remove(stage, actor, effect, 1);
        }
    }
    for (uint32_t index = 0; index < after.count; index++) {
        if (!has_successor(move, before, after.items[index])) {
            rp_pawn_apply(stage, actor, (rp_ids){&after.items[index], 1}, actor->id);
        }
    }
}

static rp_ids pilot_effects(const rp_game *game, const rp_state *state) {
    const rp_vessel *vessel = rp_pawn_of(game, state)->vessel;
    return vessel != NULL && rp_state_is_lodged(game, state) ? vessel->effects : (rp_ids){0};
}

static rp_ids rider_effects(const rp_world *world, const rp_state *state) {
    const rp_game *game = world->surroundings.game;
    const rp_actor *vehicle = rp_stage_find(&world->stage, rp_ride_of(game, state).vehicle);
    return vehicle != NULL ? rp_pawn_of(game, vehicle->state)->vessel->rider_effects : (rp_ids){0};
}

void rp_move_adopt_effects(const rp_move *move, const rp_actor *old, rp_actor *actor) {
    const rp_game *from = move->games.from;
    const rp_game *to = move->games.to;
    follow_list(move, actor, rp_pawn_of(from, old->state)->effects,
                rp_pawn_of(to, actor->state)->effects);
    follow_list(move, actor, pilot_effects(from, old->state), pilot_effects(to, actor->state));
    follow_list(move, actor, rider_effects(move->from, old->state),
                rider_effects(move->to, actor->state));
}
