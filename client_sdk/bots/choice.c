#include "choice.h"

enum { MAX_PROSPECTS = 16, MAX_RUNNING = 16, CHOICES_BETWEEN_WHIMS = 300 };

static const float close_gap = 2;
static const float far_gap = 5;
static const float long_cooldown_seconds = 4;

// Appeals, on the scale of rp_lore_appeal.
static const float eager = 2;
static const float idle = 0.1F;
static const float patience = 0.5F;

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

// What takes long to come back is worth using whenever it is there.
static float appeal_of_blow(const rp_ability_lore *known, const rp_senses *senses) {
    const rp_ability_traits *traits = &known->traits;
    if (!senses->sees_foe || rp_gap_to_foe(senses) + senses->self.radius > traits->reach) {
        return 0;
    }
    float worth = traits->cooldown_seconds >= long_cooldown_seconds ? 2 : 1;
    float rate = rp_lore_hit_rate(known, rp_range_of(senses));
    return worth * eager * fminf(0.01F + 4 * rate * rate, 1);
}

static float appeal_of_healing(const rp_senses *senses) {
    bool is_safe = !senses->sees_foe || rp_gap_to_foe(senses) > far_gap;
    return senses->self.health > 0.6F * senses->self.max_health ? 0 : is_safe ? eager : idle / 2;
}

// Of what seems to harm nobody: a leap opens an attack from the air, what is held may be a sprint,
// and what has a long cooldown a buff.
static float appeal_of_preparation(const rp_ability_lore *known, const rp_senses *senses) {
    const rp_ability_traits *traits = &known->traits;
    float learnt = rp_lore_appeal(known, rp_range_of(senses));
    if (!senses->sees_foe) {
        return traits->cooldown_seconds >= long_cooldown_seconds ? idle / 4 : learnt;
    }
    float gap = rp_gap_to_foe(senses);
    if (traits->leaps) {
        return gap < close_gap ? 2 * idle : 0;
    }
    if (traits->cooldown_seconds >= long_cooldown_seconds) {
        return gap < 2 * far_gap ? eager / 2 : 0;
    }
    bool wants_to_close_in = gap > close_gap && !rp_gear_is_armed(&senses->gear);
    return traits->is_held && wants_to_close_in ? eager / 2 : learnt;
}

static float appeal_by_traits(const rp_ability_lore *known, const rp_senses *senses) {
    const rp_ability_traits *traits = &known->traits;
    if (traits->fires) {
        return senses->has_mark ? eager : 0;
    }
    if (rp_is_blow(traits)) {
        return appeal_of_blow(known, senses);
    }
    if (rp_is_defence(traits)) {
        return senses->is_threatened ? 2 * eager : senses->sees_foe ? 0 : idle / 4;
    }
    return traits->heals ? appeal_of_healing(senses) : appeal_of_preparation(known, senses);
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
        return appeal_by_traits(known, senses);
    }
}

static bool is_outranked(const rp_client *client, const rp_ability_info *info,
                         const rp_ability_info *granted, size_t count) {
    for (const rp_ability_info *rival = granted; rival < granted + count; rival++) {
        bool comes_first =
            rival->priority > info->priority || (rival->priority == info->priority && rival < info);
        if (info->button != 0 && rival->button == info->button && comes_first &&
            can_start(client, rival)) {
            return true;
        }
    }
    return false;
}

static bool lacks_target(const rp_client *client, const rp_ability_lore *known) {
    return known->traits.needs_target && rp_client_pick_target(client, known->ability) == 0;
}

static bool serves(const rp_ability_traits *traits, rp_intent intent) {
    return intent == RP_INTENT_ANY ||
           (intent == RP_INTENT_ATTACK ? rp_is_blow(traits) : rp_is_defence(traits));
}

// Each takes the place of those before it with the chance of its share so far. In a fight, doing
// nothing has a share too, so that a bot does not hop about while it waits for its chance.
const rp_ability_info *rp_choose(rp_lore *lore, const rp_senses *senses, rp_intent intent,
                                 const rp_ability_info *granted, size_t count) {
    const rp_ability_info *chosen = NULL;
    rp_id opportune = opportunity(senses->client);
    rp_id weapon = senses->gear.held[RP_HAND_RIGHT].weapon;
    float total = senses->sees_foe ? patience : 0;
    for (const rp_ability_info *info = granted; info < granted + count; info++) {
        if (info->button == 0 && !info->is_requestable) {
            continue;
        }
        const rp_ability_lore *known = rp_lore_look_up(lore, senses->client, info->ability, weapon);
        float appeal = info->ability == opportune ? eager : appeal_of(known, senses);
        if (appeal > 0 && serves(&known->traits, intent) && can_start(senses->client, info) &&
            !lacks_target(senses->client, known) &&
            !is_outranked(senses->client, info, granted, count)) {
            total += appeal;
            chosen = rp_dice_between(senses->dice, 0, total) <= appeal ? info : chosen;
        }
    }
    return chosen;
}

rp_id rp_threat_of_foe(rp_lore *lore, const rp_senses *senses) {
    rp_id running[MAX_RUNNING];
    size_t count = senses->sees_foe
                       ? rp_client_running(senses->client, senses->foe.id, running, MAX_RUNNING)
                       : 0;
    for (size_t index = 0; index < count && index < MAX_RUNNING; index++) {
        const rp_ability_traits *traits =
            &rp_lore_look_up(lore, senses->client, running[index], 0)->traits;
        if (traits->fires || traits->reach > rp_gap_to_foe(senses)) {
            return running[index];
        }
    }
    return 0;
}
