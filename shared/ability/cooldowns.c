// Spent charges, which return one after another. A cooldown does not depend on the grant.
#include "ability/runtime.h"
#include "base/scalar.h"

static rp_cooldown *find(const rp_state *state, uint16_t ability) {
    RP_EACH_RECORD (rp_cooldown, cooldown, state, RP_SECTION_COOLDOWNS) {
        if (cooldown->ability == ability) {
            return cooldown;
        }
    }
    return NULL;
}

const rp_cooldown *rp_state_cooldown(const rp_state *state, uint16_t ability) {
    return find(state, ability);
}

void rp_spend_charge(rp_stage *stage, rp_actor *actor, uint16_t ability, float seconds) {
    uint32_t length = rp_ticks_of(seconds, stage->tick_rate);
    const rp_ability *definition = &stage->rules->abilities[ability];
    rp_cooldown *cooldown = find(actor->state, ability);
    if (length == 0 || (cooldown != NULL && cooldown->spent >= definition->charges)) {
        return;
    }
    if (cooldown == NULL) {
        cooldown = rp_append(stage, actor, RP_SECTION_COOLDOWNS, RP_WORDS_OF(rp_cooldown));
        cooldown->ability = ability;
        cooldown->next_return = rp_time_after(rp_actor_time(stage, actor), length);
    }
    cooldown->length = length;
    rp_touch(actor);
    if (++cooldown->spent == definition->charges) {
        rp_give_tags(stage, actor, definition->cooldown_tags);
    }
}

// `next_return` is signed, since a shift can put it before the clock began.
static void return_charges(rp_stage *stage, rp_actor *actor, rp_cooldown *cooldown,
                           int64_t next_return, int64_t now) {
    const rp_ability *definition = &stage->rules->abilities[cooldown->ability];
    bool was_exhausted = cooldown->spent >= definition->charges;
    while (cooldown->spent > 0 && next_return <= now) {
        cooldown->spent--;
        next_return += cooldown->length;
    }
    cooldown->next_return = next_return < RP_NEVER ? (uint32_t)next_return : RP_NEVER;
    bool is_exhausted = cooldown->spent >= definition->charges;
    if (cooldown->spent == 0) {
        rp_state_erase(actor->state, RP_SECTION_COOLDOWNS, cooldown, RP_WORDS_OF(rp_cooldown));
    }
    if (was_exhausted && !is_exhausted) {
        rp_take_tags(actor, definition->cooldown_tags);
    }
    rp_touch(actor);
}

void rp_shift_cooldown(rp_stage *stage, rp_actor *actor, uint16_t ability, float seconds) {
    rp_cooldown *cooldown = find(actor->state, ability);
    if (cooldown != NULL) {
        int64_t shift = rp_ticks_of(fabsf(seconds), stage->tick_rate);
        return_charges(stage, actor, cooldown,
                       cooldown->next_return + (seconds < 0 ? -shift : shift),
                       rp_actor_time(stage, actor));
    }
}

void rp_reset_cooldown(rp_stage *stage, rp_actor *actor, uint16_t ability) {
    rp_cooldown *cooldown = find(actor->state, ability);
    if (cooldown != NULL) {
        return_charges(stage, actor, cooldown, cooldown->next_return, INT64_MAX);
    }
}

static rp_cooldown *first_due(const rp_state *state, uint32_t now) {
    RP_EACH_RECORD (rp_cooldown, cooldown, state, RP_SECTION_COOLDOWNS) {
        if (cooldown->next_return <= now && cooldown->next_return != RP_NEVER) {
            return cooldown;
        }
    }
    return NULL;
}

void rp_return_due_charges(rp_stage *stage, rp_actor *actor, uint32_t now) {
    rp_cooldown *cooldown = first_due(actor->state, now);
    if (cooldown == NULL) {
        return;
    }
    for (; cooldown != NULL; cooldown = first_due(actor->state, now)) {
        return_charges(stage, actor, cooldown, cooldown->next_return, now);
    }
    rp_chain_enter(stage);
    rp_settle(stage, actor);
    rp_chain_leave(stage);
}
