#include "choice.h"

enum { MAX_PROSPECTS = 16, CHOICES_BETWEEN_WHIMS = 300 };

static const float close_gap = 2;

// Appeals, on the scale of rp_lore_appeal.
static const float eager = 2;
static const float idle = 0.1F;

rp_range rp_range_of(const rp_senses *senses) {
    if (!senses->sees_foe) {
        return RP_RANGE_NONE;
    }
    return rp_gap_to_foe(senses) < close_gap ? RP_RANGE_CLOSE : RP_RANGE_FAR;
}

static bool can_start(const rp_client *client, const rp_ability_info *info) {
    return (info->button != 0 || info->is_requestable) &&
           rp_client_obstacle(client, info->ability).reason == RP_REASON_NONE;
}

// The ability that could enter or use something now, or 0.
static rp_id opportunity(const rp_client *client) {
    rp_prospect_info prospects[MAX_PROSPECTS];
    size_t count = rp_client_prospects(client, prospects, MAX_PROSPECTS);
    return count > 0 ? prospects[0].ability : 0;
}

static bool is_empty(const rp_weapon_info *weapon) {
    bool has_reserve = weapon->has_infinite_reserve || weapon->reserve > 0;
    return weapon->magazine > 0 ? weapon->ammo == 0 : !has_reserve;
}

static bool wants_reload(const rp_senses *senses, const rp_weapon_info *weapon) {
    return weapon->ammo < weapon->magazine && (weapon->ammo == 0 || !senses->has_mark);
}

static float appeal_of(const rp_ability_lore *known, const rp_senses *senses) {
    const rp_weapon_info *weapon = &senses->gear.held[known->hand];
    switch (known->purpose) {
    case RP_PURPOSE_FIRE:
        return senses->has_mark && !is_empty(weapon) ? eager : 0;
    case RP_PURPOSE_RELOAD:
        return wants_reload(senses, weapon) ? eager : 0;
    case RP_PURPOSE_SWITCH:
        return is_empty(weapon) && !weapon->is_reloading ? eager : idle;
    case RP_PURPOSE_LOCK:
        return senses->sees_foe && senses->gear.lock == 0 ? eager / 4 : 0;
    case RP_PURPOSE_MOVE:
        // Or it would get out of a vehicle whenever it had nothing better to do.
        return rp_dice_roll(senses->dice) % CHOICES_BETWEEN_WHIMS == 0 ? idle : 0;
    default:
        return rp_lore_appeal(known, rp_range_of(senses));
    }
}

// Each takes the place of those before it with the chance of its share so far.
const rp_ability_info *rp_choose(rp_lore *lore, const rp_senses *senses,
                                 const rp_ability_info *granted, size_t count) {
    const rp_ability_info *chosen = NULL;
    rp_id opportune = opportunity(senses->client);
    rp_id weapon = senses->gear.held[RP_HAND_RIGHT].weapon;
    float total = 0;
    for (const rp_ability_info *info = granted; info < granted + count; info++) {
        float appeal = info->ability == opportune
                           ? eager
                           : appeal_of(rp_lore_of(lore, info->ability, weapon), senses);
        if (appeal > 0 && can_start(senses->client, info)) {
            total += appeal;
            chosen = rp_dice_between(senses->dice, 0, total) <= appeal ? info : chosen;
        }
    }
    return chosen;
}
