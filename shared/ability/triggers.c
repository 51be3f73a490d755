// Abilities that start by themselves: on an event, a tag, a condition, a grant or a retry.
#include "ability/runtime.h"

static bool is_holding(const rp_grant *grant, uint32_t trigger) {
    return (grant->holding >> trigger & 1) != 0;
}

static void set_holding(rp_grant *grant, uint32_t trigger, bool holds) {
    grant->holding = (uint16_t)((grant->holding & ~(1U << trigger)) | (uint32_t)holds << trigger);
}

// Nothing outside causes such a start or its refusal, so the grant counts them to tell them apart.
bool rp_start_unprompted(rp_stage *stage, rp_actor *actor, uint16_t ability, bool is_retry) {
    const rp_grant *grant = rp_find_grant(actor->state, ability);
    if (!rp_grant_counts(grant)) {
        return false;
    }
    rp_attempt attempt = {.ability = ability,
                          .occasion = rp_occasion_on(0),
                          .cause = grant->cause,
                          .hides_refusal = is_retry};
    rp_chain_enter(stage);
    bool has_started = rp_try(stage, actor, &attempt).answer == RP_ANSWER_ACTIVATED;
    bool runs_here = stage->is_authority || !stage->rules->abilities[ability].is_server_only;
    bool was_announced = has_started ? runs_here : !attempt.hides_refusal;
    rp_grant *after = rp_find_grant(actor->state, ability);
    if (was_announced && after != NULL) {
        after->cause++;
    }
    rp_chain_leave(stage);
    return has_started;
}

static void queue_start(rp_stage *stage, const rp_actor *actor, uint16_t ability,
                        uint32_t trigger) {
    if (rp_chain_count_work(stage, actor, "ability", stage->rules->abilities[ability].name)) {
        rp_enqueue(stage, (rp_message){.actor = actor->id,
                                       .occasion = rp_occasion_on(0),
                                       .ability = ability,
                                       .trigger = (uint16_t)trigger});
    }
}

static void deliver_start(rp_stage *stage, rp_actor *actor, const rp_message *message) {
    const rp_trigger *trigger =
        &stage->rules->abilities[message->ability].triggers[message->trigger];
    if (trigger->kind != RP_TRIGGER_TAG_PRESENT ||
        rp_state_has_tag(actor->state, stage->rules, trigger->tag)) {
        rp_start_unprompted(stage, actor, message->ability, false);
    }
}

static bool is_triggered_by(const rp_rules *rules, const rp_grant *grant,
                            const rp_message *message) {
    const rp_ability *ability = &rules->abilities[grant->ability];
    if (!ability->hears_events || !rp_grant_counts(grant) ||
        (message->ability != RP_NONE && message->ability != grant->ability)) {
        return false;
    }
    for (uint32_t index = 0; index < ability->trigger_count; index++) {
        const rp_trigger *trigger = &ability->triggers[index];
        if (trigger->kind == RP_TRIGGER_EVENT &&
            rp_tag_matches(rules, (uint16_t)message->occasion.event_tag, trigger->tag)) {
            return true;
        }
    }
    return false;
}

static void deliver_event(rp_stage *stage, rp_actor *actor, const rp_message *message) {
    uint16_t tag = (uint16_t)message->occasion.event_tag;
    if (!rp_chain_extend(stage, actor, "event", stage->rules->tags[tag].name)) {
        return;
    }
    if (stage->is_authority || stage->is_tracing) {
        rp_notify(stage, &(rp_notice){.kind = RP_NOTICE_EVENT,
                                      .actor = actor->id,
                                      .source = message->occasion.target,
                                      .subject = tag,
                                      .text = "heard"});
    }
    rp_wake_by_event(stage, actor, message);
    // An activation is a link itself, so an event and the ability that it starts count as one.
    stage->depth--;
    uint16_t triggered[RP_MAX_GRANTED];
    uint32_t count = 0;
    RP_EACH_RECORD (rp_grant, grant, actor->state, RP_SECTION_GRANTS) {
        if (is_triggered_by(stage->rules, grant, message)) {
            triggered[count++] = grant->ability;
        }
    }
    rp_attempt attempt = {.occasion = message->occasion, .cause = message->cause};
    for (uint32_t index = 0; index < count; index++) {
        attempt.ability = triggered[index];
        rp_try(stage, actor, &attempt);
    }
}

void rp_deliver(rp_stage *stage, const rp_message *message) {
    rp_actor *actor = rp_stage_find(stage, message->actor);
    if (actor == NULL) {
        return;
    }
    if (message->occasion.event_tag == RP_NONE) {
        deliver_start(stage, actor, message);
    } else {
        deliver_event(stage, actor, message);
    }
}

void rp_note_new_grant(rp_stage *stage, rp_actor *actor, rp_grant *grant) {
    const rp_ability *ability = &stage->rules->abilities[grant->ability];
    grant->holding = 0;
    for (uint32_t index = 0; index < ability->trigger_count; index++) {
        const rp_trigger *trigger = &ability->triggers[index];
        bool is_passive = trigger->kind == RP_TRIGGER_GRANTED;
        bool has_tag = trigger->kind != RP_TRIGGER_EVENT && trigger->tag != RP_NONE &&
                       rp_state_has_tag(actor->state, stage->rules, trigger->tag);
        set_holding(grant, index, is_passive || has_tag);
        if (is_passive || (has_tag && trigger->kind == RP_TRIGGER_TAG_PRESENT)) {
            queue_start(stage, actor, grant->ability, index);
        }
    }
}

// Returns whether a tag that keeps the ability running has gone.
static bool review_grant(rp_stage *stage, const rp_actor *actor, rp_grant *grant) {
    const rp_ability *ability = &stage->rules->abilities[grant->ability];
    bool has_lost_tag = false;
    for (uint32_t index = 0; index < ability->trigger_count; index++) {
        const rp_trigger *trigger = &ability->triggers[index];
        if (trigger->kind == RP_TRIGGER_EVENT || trigger->tag == RP_NONE) {
            continue;
        }
        bool has_tag = rp_state_has_tag(actor->state, stage->rules, trigger->tag);
        if (has_tag == is_holding(grant, index)) {
            continue;
        }
        set_holding(grant, index, has_tag);
        if (has_tag != (trigger->kind == RP_TRIGGER_TAG_REMOVED)) {
            queue_start(stage, actor, grant->ability, index);
        }
        has_lost_tag |= !has_tag && trigger->kind == RP_TRIGGER_TAG_PRESENT;
    }
    return has_lost_tag;
}

void rp_review_tag_triggers(rp_stage *stage, rp_actor *actor) {
    uint16_t bereft[RP_MAX_GRANTED];
    uint32_t count = 0;
    RP_EACH_RECORD (rp_grant, grant, actor->state, RP_SECTION_GRANTS) {
        if (stage->rules->abilities[grant->ability].watches_tags && rp_grant_counts(grant) &&
            review_grant(stage, actor, grant)) {
            bereft[count++] = grant->ability;
        }
    }
    for (uint32_t index = 0; index < count; index++) {
        rp_ability_cancel(stage, actor, bereft[index]);
    }
}

// Returns whether a condition has become true.
static bool check_conditions(rp_stage *stage, rp_actor *actor, rp_grant *grant) {
    const rp_ability *ability = &stage->rules->abilities[grant->ability];
    bool has_become_true = false;
    for (uint32_t index = 0; index < ability->trigger_count; index++) {
        if (ability->triggers[index].kind != RP_TRIGGER_WHEN) {
            continue;
        }
        rp_scope scope =
            rp_ability_scope(stage, actor, ability,
                             rp_grant_level(actor->state, stage->rules, grant), rp_occasion_on(0));
        bool holds = rp_evaluate(&scope, &ability->triggers[index].condition) != 0;
        actor->needs_polling |= scope.is_restless;
        has_become_true |= holds && !is_holding(grant, index);
        set_holding(grant, index, holds);
    }
    return has_become_true;
}

static bool wants_retry(const rp_state *state, const rp_ability *ability, const rp_grant *grant) {
    if (!ability->retries || rp_state_running(state, grant->ability) != NULL) {
        return false;
    }
    for (uint32_t index = 0; index < ability->trigger_count; index++) {
        if (ability->triggers[index].kind >= RP_TRIGGER_TAG_PRESENT && is_holding(grant, index)) {
            return true;
        }
    }
    return rp_is_held(state, ability->button);
}

bool rp_poll_triggers(rp_stage *stage, rp_actor *actor) {
    uint16_t polled[RP_MAX_GRANTED];
    uint32_t count = 0;
    RP_EACH_RECORD (rp_grant, grant, actor->state, RP_SECTION_GRANTS) {
        if (stage->rules->abilities[grant->ability].is_polled) {
            rp_list_by_priority(stage->rules, polled, count++, grant->ability);
        }
    }
    for (uint32_t index = 0; index < count; index++) {
        rp_grant *grant = rp_find_grant(actor->state, polled[index]);
        if (!rp_grant_counts(grant)) {
            continue;
        }
        bool has_become_true = check_conditions(stage, actor, grant);
        if (has_become_true ||
            wants_retry(actor->state, &stage->rules->abilities[polled[index]], grant)) {
            rp_start_unprompted(stage, actor, polled[index], !has_become_true);
        }
    }
    return count > 0;
}
