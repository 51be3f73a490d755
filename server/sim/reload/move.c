// Compares two editions, and fills the new world from the old in the right order.
#include "sim/reload/move.h"

#include "combat/weapon.h"
#include "module/links.h"
#include "sim/damage/fates.h"
#include "sim/possession/custody.h"
#include "sim/service.h"
#include "sim/slot_set.h"

#include <stdlib.h>

static bool is_same_ability(const rp_renumbering *games, uint32_t old) {
    uint16_t number = RP_RENUMBER(games, rules.ability_names, old);
    return number != RP_NONE && rp_value_equal(games->from->rules.abilities[old].resolved,
                                               games->to->rules.abilities[number].resolved);
}

static bool is_same_effect(const rp_renumbering *games, uint32_t old) {
    uint16_t number = RP_RENUMBER(games, rules.effect_names, old);
    return number != RP_NONE && rp_value_equal(games->from->rules.effects[old].resolved,
                                               games->to->rules.effects[number].resolved);
}

static bool is_same_rig(const rp_renumbering *games, uint32_t old) {
    uint16_t number = RP_RENUMBER(games, rig_names, old);
    const rp_rig *rig = &games->from->rigs[old];
    return number != RP_NONE && rp_value_equal(rig->resolved, games->to->rigs[number].resolved) &&
           rig->switch_count == games->to->rigs[number].switch_count;
}

static bool is_same_clip(const rp_renumbering *games, uint32_t old) {
    uint16_t number = RP_RENUMBER(games, clip_names, old);
    const rp_clip *clip = &games->from->clips[old];
    return number != RP_NONE && rp_value_equal(clip->resolved, games->to->clips[number].resolved) &&
           clip->seconds == games->to->clips[number].seconds;
}

static bool is_same_weapon(const rp_renumbering *games, uint32_t old) {
    uint16_t number = RP_RENUMBER(games, weapon_names, old);
    return number != RP_NONE && rp_value_equal(games->from->arsenal->assets.items[old].value,
                                               games->to->arsenal->assets.items[number].value);
}

static bool *compare(rp_move *move, const rp_names *names,
                     bool (*is_same)(const rp_renumbering *games, uint32_t old)) {
    bool *answers = RP_ARENA_NEW(&move->arena, bool, names->list.count);
    for (uint32_t number = 0; number < names->list.count; number++) {
        answers[number] = is_same(&move->games, number);
    }
    return answers;
}

rp_move rp_move_begin(rp_world *from, const rp_game *game) {
    const rp_game *old = from->surroundings.game;
    rp_move move = {.games = {old, game}, .from = from};
    move.same_abilities = compare(&move, &old->rules.ability_names, is_same_ability);
    move.same_effects = compare(&move, &old->rules.effect_names, is_same_effect);
    move.same_rigs = compare(&move, &old->rig_names, is_same_rig);
    move.same_clips = compare(&move, &old->clip_names, is_same_clip);
    move.same_weapons = compare(&move, &old->weapon_names, is_same_weapon);
    rp_move_wind_up(&move);
    return move;
}

void rp_move_release(rp_move *move) {
    rp_arena_release(&move->arena);
    free(move->cut_runs.items);
}

const rp_pawn *rp_move_pawn(const rp_move *move, const rp_state *old) {
    uint16_t pawn = RP_RENUMBER(&move->games, pawn_names, rp_body_of(old)->pawn);
    return pawn != RP_NONE ? &move->games.to->pawns[pawn] : NULL;
}

static void copy_fate(const rp_move *move, uint32_t slot) {
    rp_fate *fate = &move->to->fates->by_slot[slot];
    *fate = move->from->fates->by_slot[slot];
    if (fate->fatal_hit.has_come) {
        fate->fatal_hit.zone = rp_renumber_tag(&move->games, fate->fatal_hit.zone);
        fate->fatal_hit.element = rp_renumber_tag(&move->games, fate->fatal_hit.element);
    }
}

static void copy_slot(const rp_move *move, uint32_t slot) {
    const rp_world *from = move->from;
    rp_world *to = move->to;
    to->generations[slot] = from->generations[slot];
    to->pilots[slot] = from->pilots[slot];
    to->turns[slot] =
        (rp_turn){.kind = from->turns[slot].kind, .controls = from->turns[slot].controls};
    to->turns[slot].controls.held =
        rp_renumber_buttons(&move->games, from->turns[slot].controls.held);
    copy_fate(move, slot);
    if (from->custody != NULL && to->custody != NULL) {
        to->custody->tenancies[slot] = from->custody->tenancies[slot];
        if ((from->custody->watched[slot / 64] >> slot % 64 & 1) != 0) {
            rp_set_add(to->custody->watched, slot);
        }
    }
}

static void copy_actor(const rp_move *move, const rp_actor *old, rp_actor *actor) {
    rp_move_copy_body(move, old, actor);
    rp_move_copy_attributes(move, old, actor);
    rp_move_copy_effects(move, old, actor);
    rp_move_copy_abilities(move, old, actor);
    rp_move_copy_tags(move, old, actor);
    EACH_SERVICE_WITH (service, body_added) {
        (*service)->body_added(move->to, actor);
    }
}

static void adopt(const rp_move *move, const rp_actor *old, rp_actor *actor) {
    rp_move_adopt_effects(move, old, actor);
    rp_move_adopt_weapons(move, old, actor);
    rp_move_adopt_abilities(move, old, actor);
}

static void visit_bodies(const rp_move *move,
                         void (*visit)(const rp_move *move, const rp_actor *old, rp_actor *actor)) {
    for (uint32_t slot = 0; slot < move->from->stage.actor_count; slot++) {
        const rp_actor *old = &move->from->stage.actors[slot];
        if (old->state != NULL) {
            visit(move, old, &move->to->stage.actors[slot]);
        }
    }
}

static void copy_module_states(const rp_surroundings *from, const rp_surroundings *to) {
    for (uint32_t index = 0; from->module_state != NULL && index < from->game->modules->count;
         index++) {
        const rp_module_link *old = &from->game->modules->items[index];
        const rp_module_link *link = rp_module_link_find(to->game, old->name);
        if (old->module != NULL && old->module->state_bytes > 0 && link != NULL) {
            memcpy(to->module_state + link->state_offset, from->module_state + old->state_offset,
                   old->module->state_bytes);
        }
    }
}

void rp_move_into(rp_move *move, rp_world *to) {
    const rp_stage *old = &move->from->stage;
    move->to = to;
    to->stage.tick = old->tick;
    to->held_tick = move->from->held_tick;
    to->stage.actor_count = old->actor_count;
    rp_move_copy_ruin(move);
    visit_bodies(move, copy_actor);
    for (uint32_t slot = 0; slot < move->from->slot_count; slot++) {
        copy_slot(move, slot);
    }
    to->stage.generator = old->generator;
    to->stage.server_events = old->server_events;
    to->stage.fault_count = old->fault_count;
    copy_module_states(&move->from->surroundings, &to->surroundings);
    rp_move_copy_population(move);
    visit_bodies(move, rp_move_settle);
    visit_bodies(move, adopt);
    visit_bodies(move, rp_move_unbury);
    rp_move_dismiss_strays(move);
}
