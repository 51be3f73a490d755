#include "pilots/baggage.h"

#include "ability/runtime.h"

rp_baggage rp_baggage_pack(const rp_stage *stage, const rp_actor *actor) {
    const rp_possession_rules *rules = rp_stage_game(stage)->possession;
    rp_baggage baggage = {.is_packed = true, .packed_tick = stage->tick};
    uint32_t now = rp_actor_time(stage, actor);
    for (uint32_t index = 0; index < rules->attributes.count; index++) {
        baggage.bases[index] =
            rp_state_attribute(actor->state, stage->rules, rules->attributes.items[index])->base;
    }
    for (uint32_t index = 0; index < rules->abilities.count; index++) {
        const rp_cooldown *cooldown =
            rp_state_cooldown(actor->state, rules->abilities.items[index]);
        if (cooldown != NULL) {
            baggage.cooldowns[index].spent = cooldown->spent;
            baggage.cooldowns[index].ticks_left =
                cooldown->next_return - rp_min_u32(now, cooldown->next_return);
            baggage.cooldowns[index].length = cooldown->length;
        }
    }
    return baggage;
}

static void unpack_cooldown(rp_stage *stage, rp_actor *actor, const rp_baggage *baggage,
                            uint32_t index) {
    uint16_t ability = rp_stage_game(stage)->possession->abilities.items[index];
    double rate = stage->tick_rate;
    double length = baggage->cooldowns[index].length;
    double left =
        (double)baggage->cooldowns[index].ticks_left - (stage->tick - baggage->packed_tick);
    rp_reset_cooldown(stage, actor, ability);
    for (uint32_t charge = 0; charge < baggage->cooldowns[index].spent; charge++) {
        rp_spend_charge(stage, actor, ability, (float)(length / rate));
    }
    rp_shift_cooldown(stage, actor, ability, (float)((left - length) / rate));
}

void rp_baggage_unpack(rp_stage *stage, rp_actor *actor, const rp_baggage *baggage) {
    const rp_possession_rules *rules = rp_stage_game(stage)->possession;
    if (!baggage->is_packed) {
        return;
    }
    rp_base_value bases[RP_MAX_PLAYER_ATTRIBUTES];
    for (uint32_t index = 0; index < rules->attributes.count; index++) {
        bases[index] = (rp_base_value){rules->attributes.items[index], baggage->bases[index]};
    }
    for (uint32_t index = 0; index < rules->abilities.count; index++) {
        unpack_cooldown(stage, actor, baggage, index);
    }
    rp_actor_set_bases(stage, actor, bases, rules->attributes.count);
}
