#include "lore.h"

rp_ability_lore *rp_lore_of(rp_lore *lore, rp_id ability, rp_id weapon) {
    const uint32_t stride = 257;
    rp_ability_lore *known = &lore->abilities[(ability + stride * weapon) % RP_LORE_ABILITIES];
    if (known->ability != ability || known->weapon != weapon) {
        *known = (rp_ability_lore){.ability = ability, .weapon = weapon};
    }
    return known;
}

rp_ability_lore *rp_lore_look_up(rp_lore *lore, const rp_client *client, rp_id ability,
                                 rp_id weapon) {
    rp_ability_lore *known = rp_lore_of(lore, ability, weapon);
    if (!known->has_traits) {
        known->has_traits = rp_client_ability_traits(client, ability, &known->traits) == RP_OK;
    }
    return known;
}

float rp_lore_hit_rate(const rp_ability_lore *known, rp_range range) {
    return (known->records[range].hits + 1) / (known->records[range].tries + 2);
}

float rp_lore_appeal(const rp_ability_lore *known, rp_range range) {
    const float curiosity = 0.02F;
    if (range == RP_RANGE_NONE) {
        float miss_rate = 1 - rp_lore_hit_rate(known, RP_RANGE_CLOSE);
        return curiosity + miss_rate * miss_rate * miss_rate;
    }
    float rate = rp_lore_hit_rate(known, range);
    return curiosity + rate * rate * rate;
}
