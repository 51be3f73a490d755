// Weapons stay in their slots, with as much of their ammunition as still fits.
#include "ability/runtime.h"
#include "combat/weapon_arm.h"
#include "sim/reload/move.h"

static uint16_t renumbered(const rp_move *move, uint32_t weapon) {
    return RP_RENUMBER(&move->games, weapon_names, weapon);
}

static rp_ids issued_to(const rp_pawn *pawn, uint32_t hand) {
    return pawn->loadout != NULL ? pawn->loadout->weapons[hand] : (rp_ids){0};
}

bool rp_move_keeps_hand_busy(const rp_move *move, const rp_state *old, uint32_t hand) {
    rp_holding holding = rp_holding_of(move->games.from, old, hand);
    const rp_loadout *loadout = rp_move_pawn(move, old)->loadout;
    return holding.held != NULL && move->same_weapons[holding.held->weapon - 1] &&
           loadout != NULL && holding.grip->slot <= loadout->slots[hand];
}

static rp_carried carried_after(const rp_move *move, rp_carried carried) {
    uint16_t number = carried.weapon != 0 ? renumbered(move, carried.weapon - 1) : RP_NONE;
    if (number == RP_NONE) {
        return (rp_carried){0};
    }
    const rp_weapon *before = rp_carried_weapon(move->games.from, &carried);
    const rp_weapon *weapon = &move->games.to->arsenal->weapons[number];
    carried.weapon = number + 1U;
    carried.ammo = rp_min_u32(carried.ammo, weapon->magazine);
    if (weapon->reserve_kind != before->reserve_kind) {
        carried.reserve = weapon->reserve;
    } else if (weapon->reserve_kind == RP_RESERVE_OWN) {
        carried.reserve = rp_min_u32(carried.reserve, weapon->max_reserve);
    }
    return carried;
}

// The one that it held, or else the first that has a weapon; 0 if it held none.
static uint32_t slot_to_hold(const rp_holding *holding, uint32_t former) {
    const rp_carried *carried = holding->grip->carried;
    if (former == 0 || (former <= holding->slots && carried[former - 1].weapon != 0)) {
        return former;
    }
    for (uint32_t index = 0; index < holding->slots; index++) {
        if (carried[index].weapon != 0) {
            return index + 1;
        }
    }
    return 0;
}

static void copy_hand(const rp_move *move, const rp_state *old, rp_state *state, uint32_t hand) {
    rp_holding before = rp_holding_of(move->games.from, old, hand);
    rp_holding after = rp_holding_of(move->games.to, state, hand);
    if (before.grip == NULL || after.grip == NULL) {
        return;
    }
    *after.grip = rp_move_keeps_hand_busy(move, old, hand)
                      ? *before.grip
                      : (rp_weapon_grip){.shots = before.grip->shots, .ready = before.grip->ready};
    for (uint32_t index = 0; index < after.slots; index++) {
        after.grip->carried[index] = index < before.slots
                                         ? carried_after(move, before.grip->carried[index])
                                         : (rp_carried){0};
    }
    after.grip->slot = slot_to_hold(&after, before.grip->slot);
}

void rp_move_copy_weapons(const rp_move *move, const rp_state *old, rp_state *state) {
    const rp_armament *before = rp_part_of(move->games.from, old, RP_SYSTEM_WEAPONS);
    rp_armament *after = rp_part_of(move->games.to, state, RP_SYSTEM_WEAPONS);
    if (before == NULL || after == NULL) {
        return;
    }
    *after = *before;
    for (uint32_t hand = 0; hand < RP_HAND_COUNT; hand++) {
        copy_hand(move, old, state, hand);
    }
}

static bool has_free_slot(const rp_holding *holding) {
    bool has_one = false;
    for (uint32_t index = 0; index < holding->slots; index++) {
        has_one |= holding->grip->carried[index].weapon == 0;
    }
    return has_one;
}

static void follow_loadout(const rp_move *move, const rp_arm *arm, rp_ids before, rp_ids after) {
    const rp_renumbering back = {move->games.to, move->games.from};
    for (uint32_t index = 0; index < before.count; index++) {
        uint16_t weapon = renumbered(move, before.items[index]);
        if (weapon != RP_NONE && !rp_ids_have(after, weapon)) {
            rp_arm_take(arm, weapon, rp_stage_new_cause(arm->stage));
        }
    }
    for (uint32_t index = 0; index < after.count; index++) {
        uint16_t weapon = after.items[index];
        rp_holding holding = rp_arm_holding(arm);
        if (!rp_ids_have(before, RP_RENUMBER(&back, weapon_names, weapon)) &&
            rp_holding_slot_of(&holding, weapon) == 0 && has_free_slot(&holding)) {
            rp_arm_give(arm, weapon, false, rp_stage_new_cause(arm->stage));
        }
    }
}

void rp_move_adopt_weapons(const rp_move *move, const rp_actor *old, rp_actor *actor) {
    for (rp_arm arm = {&move->to->stage, actor, 0}; arm.hand < RP_HAND_COUNT; arm.hand++) {
        rp_chain_enter(arm.stage);
        follow_loadout(move, &arm, issued_to(rp_pawn_of(move->games.from, old->state), arm.hand),
                       issued_to(rp_pawn_of(move->games.to, actor->state), arm.hand));
        rp_chain_leave(arm.stage);
    }
}
