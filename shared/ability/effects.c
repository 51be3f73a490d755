// The life of a lasting effect: coming on, going off, expiring and being removed.
#include "ability/runtime.h"
#include "base/scalar.h"

rp_active_effect *rp_effect_after(const rp_state *state, uint32_t serial) {
    RP_EACH_EFFECT (active, state) {
        if (active->serial > serial) {
            return active;
        }
    }
    return NULL;
}

rp_active_effect *rp_find_effect(const rp_state *state, uint32_t serial) {
    rp_active_effect *active = rp_effect_after(state, serial - 1);
    return active != NULL && active->serial == serial ? active : NULL;
}

uint32_t rp_state_stacks(const rp_state *state, uint16_t effect) {
    uint32_t stacks = 0;
    RP_EACH_EFFECT (active, state) {
        stacks += active->effect == effect ? active->stacks : 0;
    }
    return stacks;
}

void rp_mark_shaped(rp_actor *actor, const rp_effect *effect) {
    rp_attribute_set_join(&actor->stale, &effect->shaped);
    actor->inputs_changed = true;
    rp_touch(actor);
}

rp_notice rp_lasting_cue(const rp_rules *rules, rp_actor_id actor, const rp_active_effect *active,
                         uint32_t index) {
    const rp_effect *effect = &rules->effects[active->effect];
    return (rp_notice){
        .kind = RP_NOTICE_CUE_ADDED,
        .actor = actor,
        .source = active->source,
        .subject = effect->cues.items[index],
        .cause = rp_hash_pair(active->onset_cause, RP_SALT_CUE + index),
        .onset = active->onset * RP_MAX_CUES_OF_EFFECT + index,
        .magnitude = effect->modifier_count > 0 ? active->values[0] : 0,
        .level = active->level,
    };
}

rp_notice rp_lasting_cue_removal(rp_notice added) {
    added.kind = RP_NOTICE_CUE_REMOVED;
    added.cause = rp_hash_pair(added.cause, RP_SALT_CUE_REMOVED);
    return added;
}

static void announce_cues(rp_stage *stage, const rp_actor *actor, const rp_active_effect *active,
                          bool is_on) {
    for (uint32_t index = 0; index < stage->rules->effects[active->effect].cues.count; index++) {
        rp_notice cue = rp_lasting_cue(stage->rules, actor->id, active, index);
        cue = is_on ? cue : rp_lasting_cue_removal(cue);
        rp_notify(stage, &cue);
    }
}

void rp_switch_on(rp_stage *stage, rp_actor *actor, uint32_t serial) {
    rp_active_effect *active = rp_find_effect(actor->state, serial);
    const rp_effect *effect = &stage->rules->effects[active->effect];
    if (active->onset != 0) {
        rp_trace(stage, RP_NOTICE_EFFECT, actor, active->effect, "resumed");
    }
    active->is_on = true;
    active->onset = rp_new_serial(actor);
    active->onset_cause = rp_hash_pair(active->onset_cause, RP_SALT_ONSET);
    announce_cues(stage, actor, active, true);
    rp_mark_shaped(actor, effect);
    rp_give_tags(stage, actor, effect->granted_tags);
    rp_lend_grants(stage, actor, effect->granted_abilities);
}

// Taking back an ability can run its last steps, so that comes last.
static void take_back_gifts(rp_stage *stage, rp_actor *actor, const rp_effect *effect) {
    rp_take_tags(actor, effect->granted_tags);
    rp_recall_grants(stage, actor, effect->granted_abilities);
}

void rp_switch_off(rp_stage *stage, rp_actor *actor, uint32_t serial) {
    rp_active_effect *active = rp_find_effect(actor->state, serial);
    const rp_effect *effect = &stage->rules->effects[active->effect];
    rp_trace(stage, RP_NOTICE_EFFECT, actor, active->effect, "paused");
    active->is_on = false;
    announce_cues(stage, actor, active, false);
    rp_mark_shaped(actor, effect);
    take_back_gifts(stage, actor, effect);
}

rp_application rp_follow_up(const rp_rules *rules, const rp_active_effect *copy) {
    return (rp_application){.source = copy->source,
                            .level = copy->level,
                            .callers = rp_effect_callers(&rules->effects[copy->effect], copy),
                            .caller_count = copy->caller_count};
}

void rp_apply_each(rp_stage *stage, rp_actor *actor, rp_ids effects, rp_application application,
                   uint32_t cause) {
    for (uint32_t index = 0; index < effects.count; index++) {
        application.effect = effects.items[index];
        application.cause = rp_hash_pair(cause, index);
        rp_effect_apply(stage, actor, &application);
    }
}

uint32_t rp_count_successors(const rp_rules *rules, rp_ids follow_ups) {
    uint32_t count = 0;
    while (count < follow_ups.count &&
           rules->effects[follow_ups.items[count]].lifetime != RP_EFFECT_INSTANT &&
           !rules->effects[follow_ups.items[count]].is_periodic) {
        count++;
    }
    return count;
}

static void end_effect(rp_stage *stage, rp_actor *actor, rp_active_effect *active,
                       bool has_expired) {
    const rp_effect *effect = &stage->rules->effects[active->effect];
    rp_effect_copy copy;
    rp_copy_effect(&copy, active);
    rp_state_erase(actor->state, RP_SECTION_EFFECTS, active, active->words);
    rp_trace(stage, RP_NOTICE_EFFECT, actor, copy.active.effect,
             has_expired ? "expired" : "removed");
    rp_hold_limits(actor);
    rp_mark_shaped(actor, effect);
    if (copy.active.is_on) {
        announce_cues(stage, actor, &copy.active, false);
        take_back_gifts(stage, actor, effect);
    }
    rp_unreserve_grants(actor, effect->granted_abilities);

    rp_ids follow_ups = has_expired ? effect->on_expire : effect->on_remove;
    if (follow_ups.count == 0) {
        rp_release_limits(stage, actor);
        return;
    }
    uint32_t early = rp_count_successors(stage->rules, follow_ups);
    rp_application next = rp_follow_up(stage->rules, &copy.active);
    uint32_t cause = rp_hash_pair(copy.active.cause, RP_SALT_ON_END);
    rp_refresh_attributes(stage, actor);
    rp_apply_each(stage, actor, (rp_ids){follow_ups.items, early}, next, cause);
    rp_release_limits(stage, actor);
    rp_apply_each(stage, actor, (rp_ids){follow_ups.items + early, follow_ups.count - early}, next,
                  cause + 1);
}

static void drop_stacks(rp_stage *stage, rp_actor *actor, rp_active_effect *active,
                        uint32_t stacks) {
    active->stacks = (uint16_t)(active->stacks - stacks);
    rp_trace(stage, RP_NOTICE_EFFECT, actor, active->effect, "lost stacks");
    rp_mark_shaped(actor, &stage->rules->effects[active->effect]);
    rp_settle(stage, actor);
}

void rp_remove_stacks(rp_stage *stage, rp_actor *actor, uint32_t serial, uint32_t stacks) {
    rp_active_effect *active = rp_find_effect(actor->state, serial);
    if (active == NULL) {
        return;
    }
    rp_chain_enter(stage);
    if (stacks < active->stacks) {
        drop_stacks(stage, actor, active, stacks);
    } else {
        end_effect(stage, actor, active, false);
    }
    rp_chain_leave(stage);
}

// The limits are held, but what follows from a removal should find them applied.
static void remove_among_others(rp_stage *stage, rp_actor *actor, const rp_active_effect *active,
                                uint32_t stacks) {
    uint16_t lifted = stage->rules->effects[active->effect].on_remove.count > 0;
    actor->limit_holds -= lifted;
    rp_remove_stacks(stage, actor, active->serial, stacks);
    actor->limit_holds += lifted;
}

// Of one effect, or of those that a filter picks. What the removal itself applies is newer, and
// stays.
static void remove_where(rp_stage *stage, rp_actor *actor, uint16_t effect, const rp_query *filter,
                         uint32_t stacks, uint32_t spared) {
    const rp_rules *rules = stage->rules;
    uint32_t newest = rp_header_of(actor->state)->last_serial;
    uint32_t serial = 0;
    rp_chain_enter(stage);
    rp_hold_limits(actor);
    for (const rp_active_effect *active; stacks > 0 &&
                                         (active = rp_effect_after(actor->state, serial)) != NULL &&
                                         active->serial <= newest;) {
        serial = active->serial;
        rp_ids tags = rules->effects[active->effect].asset_and_granted_tags;
        if (serial != spared &&
            (active->effect == effect || rp_filter_picks(rules, filter, tags))) {
            uint32_t taken = rp_min_u32(stacks, active->stacks);
            stacks -= taken;
            remove_among_others(stage, actor, active, taken);
        }
    }
    rp_release_limits(stage, actor);
    rp_chain_leave(stage);
}

void rp_effect_remove(rp_stage *stage, rp_actor *actor, uint16_t effect, uint32_t stacks) {
    remove_where(stage, actor, effect, NULL, stacks, 0);
}

void rp_remove_picked(rp_stage *stage, rp_actor *actor, const rp_query *filter, uint32_t stacks,
                      uint32_t spared) {
    remove_where(stage, actor, RP_NONE, filter, stacks, spared);
}

static void expire(rp_stage *stage, rp_actor *actor, rp_active_effect *active, uint32_t now) {
    rp_expiry expiry = stage->rules->effects[active->effect].stacking.on_expiry;
    if (expiry == RP_EXPIRY_CLEAR || (expiry == RP_EXPIRY_REMOVE_ONE && active->stacks == 1)) {
        end_effect(stage, actor, active, true);
        return;
    }
    active->expires = rp_max_u32(rp_time_after(active->expires, active->duration), now + 1);
    rp_touch(actor);
    if (expiry == RP_EXPIRY_REMOVE_ONE) {
        drop_stacks(stage, actor, active, 1);
    }
}

static rp_active_effect *first_expired(const rp_state *state, uint32_t after, uint32_t now) {
    RP_EACH_EFFECT (active, state) {
        if (active->expires <= now && active->serial > after) {
            return active;
        }
    }
    return NULL;
}

void rp_run_due_expiries(rp_stage *stage, rp_actor *actor, uint32_t now) {
    uint32_t serial = 0;
    for (rp_active_effect *active; (active = first_expired(actor->state, serial, now)) != NULL;) {
        serial = active->serial;
        rp_chain_enter(stage);
        expire(stage, actor, active, now);
        rp_chain_leave(stage);
    }
}
