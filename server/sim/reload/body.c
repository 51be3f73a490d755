// A body's header, its place in the world, and the smaller systems' parts. A part that cannot go
// on is as in a new body.
#include "character/movement_model.h"
#include "character/speech.h"
#include "combat/damage_state.h"
#include "combat/targeting.h"
#include "game/systems.h"
#include "pilots/interaction.h"
#include "ragdoll/state.h"
#include "sim/reload/move.h"

bool rp_move_keeps_body(const rp_move *move, const rp_state *old) {
    const rp_game *game = move->games.from;
    const rp_pawn *pawn = rp_move_pawn(move, old);
    if (pawn == NULL) {
        return false;
    }
    bool can_be_downed = pawn->defence != NULL && pawn->defence->downed != NULL;
    bool can_carry = pawn->vessel != NULL && pawn->vessel->has_seat &&
                     pawn->part_starts[RP_SYSTEM_POSSESSION] != 0;
    return (can_be_downed || !rp_state_is_downed(game, old)) &&
           (can_carry || rp_ride_of(game, old).rider == 0);
}

bool rp_move_keeps_reaction(const rp_move *move, const rp_state *old) {
    const rp_damage_state *part = rp_damage_state_of(move->games.from, old);
    const rp_defence *defence = rp_move_pawn(move, old)->defence;
    return part == NULL || part->reaction.kind == RP_REACT_NONE ||
           (defence != NULL && defence->reactions[part->reaction.kind] != NULL &&
            rp_move_keeps_animation(move, old));
}

static void copy_movement(const rp_move *move, const rp_state *old, rp_state *state) {
    const rp_pawn *before = rp_pawn_of(move->games.from, old);
    const rp_pawn *after = rp_pawn_of(move->games.to, state);
    void *part = rp_part_of(move->games.to, state, RP_SYSTEM_MOVEMENT);
    if (part != NULL && rp_pawn_movement(before) == rp_pawn_movement(after)) {
        memcpy(part, rp_part_of(move->games.from, old, RP_SYSTEM_MOVEMENT),
               rp_part_words(after, RP_SYSTEM_MOVEMENT) * sizeof(uint32_t));
    }
}

static void copy_damage(const rp_move *move, const rp_state *old, rp_state *state) {
    const rp_damage_state *before = rp_damage_state_of(move->games.from, old);
    rp_damage_state *after = rp_damage_state_of(move->games.to, state);
    if (before == NULL || after == NULL) {
        return;
    }
    uint32_t words = rp_part_words(rp_pawn_of(move->games.to, state), RP_SYSTEM_DAMAGE);
    bool has_same_gauges =
        words == rp_part_words(rp_pawn_of(move->games.from, old), RP_SYSTEM_DAMAGE);
    memcpy(after, before, has_same_gauges ? words * sizeof(uint32_t) : sizeof *after);
}

// An unchanged ability has its rules in the same order.
static uint32_t target_rule_after(const rp_move *move, uint32_t number) {
    const rp_targeting *before = move->games.from->targeting;
    const rp_ability *owner = before->rules.items[number]->ability;
    uint32_t ability = (uint32_t)(owner - move->games.from->rules.abilities);
    if (!move->same_abilities[ability]) {
        return RP_NONE;
    }
    uint32_t first = number;
    while (first > 0 && before->rules.items[first - 1]->ability == owner) {
        first--;
    }
    owner =
        &move->games.to->rules.abilities[RP_RENUMBER(&move->games, rules.ability_names, ability)];
    uint32_t new_first = 0;
    while (move->games.to->targeting->rules.items[new_first]->ability != owner) {
        new_first++;
    }
    return new_first + number - first;
}

static void copy_sights(const rp_move *move, const rp_state *old, rp_state *state) {
    const rp_sights *before = rp_sights_of(move->games.from, old);
    rp_sights *sights = rp_sights_of(move->games.to, state);
    if (before == NULL || sights == NULL) {
        return;
    }
    *sights = *before;
    sights->choosing_rule =
        before->choosing_run != 0 ? target_rule_after(move, before->choosing_rule) : 0;
    sights->lock.rule = before->lock.target != 0 ? target_rule_after(move, before->lock.rule) : 0;
    if (sights->lock.rule == RP_NONE) {
        sights->lock = (rp_lock){0};
    }
}

// In the order of the new game's list. An attribute that was not on the old one has its
// initial value.
static void copy_player_bases(const rp_move *move, const float *before, float *after) {
    const rp_possession_rules *from = move->games.from->possession;
    rp_ids attributes = move->games.to->possession->attributes;
    for (uint32_t index = 0; index < attributes.count; index++) {
        after[index] = move->games.to->rules.attributes[attributes.items[index]].initial.base;
        for (uint32_t former = 0; former < from->attributes.count; former++) {
            if (RP_RENUMBER(&move->games, rules.attribute_names, from->attributes.items[former]) ==
                attributes.items[index]) {
                after[index] = before[former];
            }
        }
    }
}

rp_baggage rp_move_baggage(const rp_move *move, const rp_baggage *old) {
    const rp_possession_rules *from = move->games.from->possession;
    const rp_possession_rules *to = move->games.to->possession;
    if (!old->is_packed || from == NULL || to == NULL) {
        return (rp_baggage){0};
    }
    rp_baggage baggage = {.is_packed = true, .packed_tick = old->packed_tick};
    copy_player_bases(move, old->bases, baggage.bases);
    for (uint32_t former = 0; former < from->abilities.count; former++) {
        uint16_t ability =
            RP_RENUMBER(&move->games, rules.ability_names, from->abilities.items[former]);
        for (uint32_t index = 0; index < to->abilities.count; index++) {
            if (to->abilities.items[index] == ability) {
                baggage.cooldowns[index] = old->cooldowns[former];
            }
        }
    }
    return baggage;
}

static void copy_possession(const rp_move *move, const rp_actor *old, rp_state *state) {
    const rp_possession_part *before =
        rp_part_of(move->games.from, old->state, RP_SYSTEM_POSSESSION);
    rp_possession_part *after = rp_part_of(move->games.to, state, RP_SYSTEM_POSSESSION);
    if (after != NULL && before == NULL) {
        after->is_lodged = move->from->pilots[rp_actor_slot(old->id)] != 0;
        after->own_team = rp_body_of(state)->team;
    } else if (after != NULL) {
        *after = *before;
        after->own_team = (uint16_t)rp_renumber_team(&move->games, before->own_team);
        copy_player_bases(move, before->own_bases, after->own_bases);
    }
}

static void copy_interaction(const rp_move *move, const rp_state *old, rp_state *state) {
    const rp_interaction_part *before = rp_interaction_part_of(move->games.from, old);
    rp_interaction_part *after = rp_interaction_part_of(move->games.to, state);
    if (before != NULL && after != NULL && rp_pawn_of(move->games.to, state)->interaction != NULL) {
        after->spent_until = before->spent_until;
    }
}

// The new world's physics takes a falling body up again from where it is.
static void copy_fall(const rp_move *move, const rp_state *old, rp_state *state) {
    const rp_fall *before = rp_fall_of(move->games.from, old);
    rp_fall *fall = rp_fall_of(move->games.to, state);
    if (before == NULL || fall == NULL || !rp_move_keeps_animation(move, old)) {
        rp_body_of(state)->is_fallen = false;
        return;
    }
    *fall = *before;
    fall->is_simulated = false;
    if (before->phase != RP_FALL_NONE) {
        fall->clip = RP_RENUMBER(&move->games, clip_names, before->clip);
    }
    if (!rp_ragdoll_system.is_sound(move->games.to, state)) {
        *fall = (rp_fall){0};
        rp_body_of(state)->is_fallen = false;
    }
}

// A line that has gone from the game is cut short, and one that is over stays so.
static void copy_voice(const rp_move *move, const rp_state *old, rp_state *state) {
    const rp_voice *before = rp_voice_of(move->games.from, old);
    rp_voice *voice = rp_voice_of(move->games.to, state);
    if (before == NULL || voice == NULL) {
        return;
    }
    uint16_t line = RP_RENUMBER(&move->games, line_names, rp_spoken_line(&move->from->stage, old));
    if (line != RP_NONE) {
        *voice = *before;
        voice->line = line + 1;
    }
    voice->watched = rp_pawn_of(move->games.to, state)->looks_at_targets ? before->watched : 0;
}

static void copy_header(const rp_move *move, const rp_state *old, rp_state *state) {
    const rp_header *before = rp_header_of(old);
    rp_header *header = rp_header_of(state);
    uint64_t buttons = rp_renumber_buttons(&move->games, rp_state_buttons(old));
    header->clock = before->clock;
    header->generator = before->generator;
    header->last_serial = before->last_serial;
    header->buttons[0] = (uint32_t)buttons;
    header->buttons[1] = (uint32_t)(buttons >> 32);
}

void rp_move_copy_body(const rp_move *move, const rp_actor *old, rp_actor *actor) {
    const rp_pawn *pawn = rp_move_pawn(move, old->state);
    rp_body body = *rp_body_of(old->state);
    body.pawn = (uint8_t)(pawn - move->games.to->pawns);
    body.team = (uint8_t)rp_renumber_team(&move->games, body.team);
    body.is_airborne &= pawn->airborne_tag != RP_NONE;
    rp_actor_create(&move->to->stage, actor, old->id, pawn->body_words);
    copy_header(move, old->state, actor->state);
    // The new world has no bubbles.
    rp_actor_slow(&move->to->stage, actor, RP_NORMAL_SCALE);
    *rp_body_of(actor->state) = body;
    rp_body_of(actor->state)->is_fallen = false;
    rp_systems_start(&move->to->stage, actor);
    *rp_body_of(actor->state) = body;
    rp_move_copy_animation(move, old->state, actor->state);
    rp_move_copy_weapons(move, old->state, actor->state);
    copy_movement(move, old->state, actor->state);
    copy_damage(move, old->state, actor->state);
    copy_sights(move, old->state, actor->state);
    copy_possession(move, old, actor->state);
    copy_interaction(move, old->state, actor->state);
    copy_fall(move, old->state, actor->state);
    copy_voice(move, old->state, actor->state);
}
