// Attributes keep their values, but one that still has its starting value takes the new one.
#include "ability/runtime.h"
#include "sim/reload/move.h"

static float starting_base(const rp_game *game, const rp_state *state, uint16_t attribute) {
    const rp_pawn *pawn = rp_pawn_of(game, state);
    for (uint32_t index = 0; index < pawn->base_count; index++) {
        if (pawn->bases[index].attribute == attribute) {
            return pawn->bases[index].base;
        }
    }
    return game->rules.attributes[attribute].initial.base;
}

// A ceiling of 0 keeps `keep_ratio` from scaling a base that is already the new game's.
static rp_attribute_value value_after(const rp_move *move, const rp_state *old,
                                      const rp_state *state, uint16_t attribute) {
    const rp_renumbering back = {move->games.to, move->games.from};
    uint16_t former = RP_RENUMBER(&back, rules.attribute_names, attribute);
    float start = starting_base(move->games.to, state, attribute);
    rp_attribute_value fresh = {.base = start, .current = start};
    if (former == RP_NONE) {
        return fresh;
    }
    rp_attribute_value value = *rp_state_attribute(old, &move->games.from->rules, former);
    float former_start = starting_base(move->games.from, old, former);
    return value.base == former_start && start != former_start ? fresh : value;
}

void rp_move_copy_attributes(const rp_move *move, const rp_actor *old, rp_actor *actor) {
    rp_stage *stage = &move->to->stage;
    for (uint16_t attribute = 0; attribute < stage->rules->attribute_count; attribute++) {
        const rp_attribute *definition = &stage->rules->attributes[attribute];
        rp_attribute_value value = value_after(move, old->state, actor->state, attribute);
        bool is_initial = value.base == definition->initial.base &&
                          value.current == definition->initial.current &&
                          value.ceiling == definition->initial.ceiling;
        if (!definition->is_meta && !is_initial) {
            rp_set_value(stage, actor, attribute, value);
        }
    }
}

void rp_move_settle(const rp_move *move, const rp_actor *old, rp_actor *actor) {
    rp_stage *stage = &move->to->stage;
    rp_chain_enter(stage);
    rp_move_revalue_effects(move, old, actor);
    rp_move_arm_triggers(move, old, actor);
    for (uint32_t rank = 0; rank < stage->rules->attribute_count; rank++) {
        rp_attribute_set_add(&actor->stale, rank);
    }
    actor->tags_changed = true;
    rp_settle(stage, actor);
    rp_chain_leave(stage);
}
