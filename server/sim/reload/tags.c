// Nearly every tag is held by something: a pawn, an effect, a run, a clip's window. Those are
// counted afresh by the new rules, so none outlasts its holder. The rest go over by name.
#include "ability/runtime.h"
#include "character/animator.h"
#include "character/jet.h"
#include "combat/damage_state.h"
#include "combat/targeting.h"
#include "combat/weapon_arm.h"
#include "ragdoll/falling.h"
#include "sim/reload/move.h"

#include <stdlib.h>

typedef RP_LIST(uint16_t) tag_list;

static void add_one(tag_list *list, uint16_t tag) {
    if (tag != RP_NONE) {
        *RP_LIST_PUSH(*list) = tag;
    }
}

static void add_all(tag_list *list, rp_ids tags) {
    for (uint32_t index = 0; index < tags.count; index++) {
        add_one(list, tags.items[index]);
    }
}

static void add_those_of_rules(tag_list *list, const rp_rules *rules, const rp_state *state) {
    RP_EACH_EFFECT (active, state) {
        if (active->is_on) {
            add_all(list, rules->effects[active->effect].granted_tags);
        }
    }
    RP_EACH_RECORD (rp_running, running, state, RP_SECTION_RUNNING) {
        add_all(list, rules->abilities[running->ability].owned_tags);
    }
    RP_EACH_RECORD (rp_cooldown, cooldown, state, RP_SECTION_COOLDOWNS) {
        const rp_ability *ability = &rules->abilities[cooldown->ability];
        if (cooldown->spent >= ability->charges) {
            add_all(list, ability->cooldown_tags);
        }
    }
}

static void add_those_of_windows(tag_list *list, const rp_rig *rig, const rp_animator *animator) {
    for (uint32_t layer = 0; layer < rig->layer_count; layer++) {
        for (uint32_t open = animator->tracks[layer].open_windows; open != 0; open &= open - 1) {
            const rp_clip *clip = rp_segment_clip(rig, rp_playing(animator, layer));
            add_one(list, clip->windows[__builtin_ctz(open)].tag);
        }
    }
}

static void add_those_of_movement(tag_list *list, const rp_game *game, const rp_state *state) {
    const rp_pawn *pawn = rp_pawn_of(game, state);
    const rp_fall *fall = rp_fall_of(game, state);
    add_one(list, rp_body_of(state)->is_airborne ? pawn->airborne_tag : RP_NONE);
    add_one(list, fall != NULL ? rp_fall_tag(pawn->ragdoll, fall->phase) : RP_NONE);
    if (rp_pawn_movement(pawn) == RP_MOVES_BY_JET) {
        const rp_jet *jet = rp_jet_of(game, state);
        add_one(list, jet->is_flying ? pawn->movement->jet.flying_tag : RP_NONE);
        add_one(list, jet->is_overheated ? pawn->movement->jet.overheat_tag : RP_NONE);
    }
    if (pawn->rig != NULL) {
        add_those_of_windows(list, pawn->rig, rp_animator_of(state));
    }
}

static void add_those_of_combat(tag_list *list, const rp_game *game, const rp_state *state) {
    const rp_damage_state *damage = rp_damage_state_of(game, state);
    const rp_reaction_rule *reaction =
        damage != NULL ? rp_defence_of(game, state)->reactions[damage->reaction.kind] : NULL;
    add_one(list, reaction != NULL ? reaction->tag : RP_NONE);
    if (rp_locked_target(game, state) != 0) {
        add_one(list, game->targeting->rules.items[rp_sights_of(game, state)->lock.rule]->tag);
    }
    for (uint32_t hand = 0; hand < RP_HAND_COUNT; hand++) {
        const rp_weapon *weapon = rp_holding_of(game, state, hand).weapon;
        if (weapon != NULL) {
            add_all(list, weapon->tags);
        }
    }
}

// Once for each holder.
static tag_list held_tags(const rp_game *game, const rp_state *state) {
    tag_list list = {0};
    add_all(&list, rp_pawn_of(game, state)->tags);
    add_those_of_rules(&list, &game->rules, state);
    add_those_of_movement(&list, game, state);
    add_those_of_combat(&list, game, state);
    return list;
}

static uint32_t count_in(const tag_list *list, uint32_t tag) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < list->count; index++) {
        count += list->items[index] == tag;
    }
    return count;
}

void rp_move_copy_tags(const rp_move *move, const rp_actor *old, rp_actor *actor) {
    tag_list were_held = held_tags(move->games.from, old->state);
    tag_list tags = held_tags(move->games.to, actor->state);
    RP_EACH_RECORD (rp_owned_tag, owned, old->state, RP_SECTION_TAGS) {
        for (uint32_t count = count_in(&were_held, owned->tag); count < owned->count; count++) {
            add_one(&tags, rp_renumber_tag(&move->games, owned->tag));
        }
    }
    rp_state_erase(actor->state, RP_SECTION_TAGS, rp_section_start(actor->state, RP_SECTION_TAGS),
                   rp_section_words(actor->state, RP_SECTION_TAGS));
    rp_give_tags(&move->to->stage, actor, (rp_ids){tags.items, tags.count});
    free(were_held.items);
    free(tags.items);
}
