// What follows from a change to an actor: effects pause, resume or go, triggers notice tags, values
// are computed again, and live values on other actors follow.
#include "ability/runtime.h"

static rp_ids own_tags(const rp_rules *rules, const rp_active_effect *active) {
    return active->is_on ? rules->effects[active->effect].granted_tags : (rp_ids){0};
}

bool rp_wants_to_be_on(const rp_state *state, const rp_rules *rules,
                       const rp_active_effect *active) {
    const rp_query *condition = rules->effects[active->effect].active_while;
    return condition == NULL || rp_satisfies(state, rules, condition, own_tags(rules, active));
}

// Returns the effect if it had to change.
static const rp_effect *review_effect(rp_stage *stage, rp_actor *actor,
                                      const rp_active_effect *active) {
    const rp_rules *rules = stage->rules;
    const rp_effect *effect = &rules->effects[active->effect];
    if (effect->remove_when != NULL &&
        rp_satisfies(actor->state, rules, effect->remove_when, own_tags(rules, active))) {
        rp_remove_stacks(stage, actor, active->serial, RP_NEVER);
    } else if (rp_wants_to_be_on(actor->state, rules, active) == (active->is_on != 0)) {
        return NULL;
    } else if (active->is_on) {
        rp_switch_off(stage, actor, active->serial);
    } else {
        rp_switch_on(stage, actor, active->serial);
        rp_cancel_picked(stage, actor, effect->cancels_abilities, 0);
    }
    return effect;
}

// Returns the last effect that had to change.
static const rp_effect *review_effects(rp_stage *stage, rp_actor *actor) {
    const rp_effect *changed = NULL;
    uint32_t newest = rp_header_of(actor->state)->last_serial;
    uint32_t serial = 0;
    for (const rp_active_effect *active;
         (active = rp_effect_after(actor->state, serial)) != NULL && active->serial <= newest;) {
        serial = active->serial;
        const rp_effect *effect = review_effect(stage, actor, active);
        changed = effect != NULL ? effect : changed;
    }
    return changed;
}

static void review_tags(rp_stage *stage, rp_actor *actor) {
    const rp_rules *rules = stage->rules;
    const rp_effect *changed = NULL;
    rp_hold_limits(actor);
    for (uint32_t round = 0; actor->tags_changed; round++) {
        actor->tags_changed = false;
        if (round == RP_MAX_CHAIN_DEPTH) {
            rp_fault(stage, actor,
                     "conditions on tags that never settle were cut after %d rounds%s%s",
                     RP_MAX_CHAIN_DEPTH, changed != NULL ? ", at the effect " : "",
                     changed != NULL ? changed->name : "");
            break;
        }
        if (rules->has_conditional_effects) {
            changed = review_effects(stage, actor);
        }
        if (rules->has_tag_triggers && !actor->tags_changed) {
            rp_review_tag_triggers(stage, actor);
        }
    }
    actor->limit_holds--;
}

static const rp_effect *effect_following(const rp_rules *rules, const rp_actor *follower,
                                         rp_actor_id source) {
    RP_EACH_EFFECT (active, follower->state) {
        if (active->source == source && rules->effects[active->effect].follows_source) {
            return &rules->effects[active->effect];
        }
    }
    return NULL;
}

static void update_followers(rp_stage *stage, rp_actor *source) {
    bool is_followed = false;
    for (uint32_t index = 0; index < stage->actor_count; index++) {
        rp_actor *follower = &stage->actors[index];
        if (!follower->follows_others || follower == source) {
            continue;
        }
        const rp_effect *effect = effect_following(stage->rules, follower, source->id);
        is_followed |= effect != NULL;
        if (effect != NULL && rp_chain_extend(stage, follower, "effect", effect->name)) {
            rp_settle(stage, follower);
            rp_chain_leave(stage);
        }
    }
    source->is_followed = is_followed;
}

void rp_settle(rp_stage *stage, rp_actor *actor) {
    if (actor->limit_holds == 0 && actor->tags_changed) {
        review_tags(stage, actor);
    }
    rp_refresh_attributes(stage, actor);
    if (actor->limit_holds == 0 && actor->inputs_changed) {
        actor->inputs_changed = false;
        if (actor->is_followed) {
            update_followers(stage, actor);
        }
    }
}
