// Starting an ability: by name, by tag or by a button.
#include "ability/runtime.h"

// Players number their commands alike, so two may aim the same cause at one target.
static uint32_t cause_of(const rp_actor *actor, const rp_attempt *attempt) {
    return rp_hash_pair(rp_hash_pair(attempt->cause, actor->id),
                        RP_SALT_ABILITY + attempt->ability);
}

void rp_announce(rp_stage *stage, const rp_actor *actor, const rp_attempt *attempt,
                 rp_verdict verdict) {
    rp_notify(stage, &(rp_notice){.kind = RP_NOTICE_ACTIVATION,
                                  .actor = actor->id,
                                  .subject = attempt->ability,
                                  .cause = cause_of(actor, attempt),
                                  .verdict = verdict});
}

void rp_pay_costs(rp_stage *stage, rp_actor *actor, const rp_ability *ability,
                  const rp_bill *bill) {
    for (uint32_t index = 0; index < ability->cost_count; index++) {
        uint16_t attribute = ability->costs[index].attribute;
        float base = rp_state_attribute(actor->state, stage->rules, attribute)->base;
        rp_set_base(stage, actor, attribute, base - bill->costs[index]);
    }
}

static uint32_t add_run(rp_stage *stage, rp_actor *actor, const rp_attempt *attempt, float level) {
    const rp_ability *ability = &stage->rules->abilities[attempt->ability];
    uint32_t serial = rp_new_serial(actor);
    rp_running *running = rp_append(stage, actor, RP_SECTION_RUNNING, RP_WORDS_OF(rp_running));
    *running = (rp_running){.ability = attempt->ability, .flags = attempt->flags, .serial = serial};
    rp_section section = ability->is_server_only ? RP_SECTION_SERVER_FRAMES : RP_SECTION_FRAMES;
    rp_frame *frame = rp_append(stage, actor, section, rp_frame_words(ability));
    *frame = (rp_frame){.ability = attempt->ability,
                        .words = (uint16_t)rp_frame_words(ability),
                        .serial = serial,
                        .cause = cause_of(actor, attempt),
                        .started = rp_actor_time(stage, actor),
                        .level = level,
                        .occasion = attempt->occasion};
    rp_touch(actor);
    return serial;
}

// The old run's last steps may take the ability away, start it again or fill the table.
static rp_answer make_way_for_restart(rp_stage *stage, rp_actor *actor, rp_attempt *attempt) {
    rp_running *old = (rp_running *)rp_state_running(actor->state, attempt->ability);
    if (old == NULL) {
        return RP_ANSWER_ACTIVATED;
    }
    if ((attempt->flags & RP_RUNS_ONCE) == 0) {
        attempt->flags |= old->flags & RP_RUNS_ONCE;
        old->flags = 0;
    }
    rp_end_ability(stage, actor, old->serial, true);
    if (!rp_state_is_granted(actor->state, attempt->ability)) {
        return RP_ANSWER_NOT_GRANTED;
    }
    if (rp_state_running(actor->state, attempt->ability) != NULL) {
        return RP_ANSWER_ALREADY_ACTIVE;
    }
    bool is_full = rp_section_words(actor->state, RP_SECTION_RUNNING) >=
                   RP_MAX_RUNNING * RP_WORDS_OF(rp_running);
    return is_full ? RP_ANSWER_TOO_MANY : RP_ANSWER_ACTIVATED;
}

static rp_answer start(rp_stage *stage, rp_actor *actor, rp_attempt attempt, rp_scope *scope,
                       const rp_bill *bill) {
    const rp_ability *ability = &stage->rules->abilities[attempt.ability];
    float cooldown_seconds = ability->commits_itself ? 0 : rp_evaluate(scope, &ability->cooldown);
    rp_answer answer = make_way_for_restart(stage, actor, &attempt);
    if (answer != RP_ANSWER_ACTIVATED) {
        return answer;
    }
    rp_announce(stage, actor, &attempt, (rp_verdict){.answer = RP_ANSWER_ACTIVATED});
    uint32_t serial = add_run(stage, actor, &attempt, scope->level);
    rp_give_tags(stage, actor, ability->owned_tags);
    if (ability->cancels_abilities != NULL) {
        rp_settle(stage, actor);
        rp_cancel_picked(stage, actor, ability->cancels_abilities, serial);
    }
    if (!ability->commits_itself) {
        rp_pay_costs(stage, actor, ability, bill);
        rp_spend_charge(stage, actor, attempt.ability, cooldown_seconds);
    }
    rp_settle(stage, actor);
    rp_run_thread(stage, actor, serial, 0, 0, cause_of(actor, &attempt));
    return RP_ANSWER_ACTIVATED;
}

static rp_verdict check_and_start(rp_stage *stage, rp_actor *actor, const rp_attempt *attempt) {
    const rp_ability *ability = &stage->rules->abilities[attempt->ability];
    const rp_grant *grant = rp_find_grant(actor->state, attempt->ability);
    if (!rp_grant_counts(grant)) {
        return (rp_verdict){.answer = RP_ANSWER_NOT_GRANTED};
    }
    float level = (attempt->flags & RP_RUNS_ONCE) != 0
                      ? attempt->level
                      : rp_grant_level(actor->state, stage->rules, grant);
    rp_scope scope = rp_ability_scope(stage, actor, ability, level, attempt->occasion);
    rp_bill bill;
    rp_verdict verdict = rp_obstacle_to(&scope, attempt->ability, &bill);
    actor->needs_polling |= scope.is_restless;
    if (verdict.answer == RP_ANSWER_TOO_MANY) {
        rp_fault(stage, actor, "the ability \"%s\" was refused: an actor may run %d at once",
                 ability->name, RP_MAX_RUNNING);
    }
    if (verdict.answer == RP_ANSWER_ACTIVATED &&
        (stage->is_authority || !ability->is_server_only)) {
        verdict.answer = start(stage, actor, *attempt, &scope, &bill);
    }
    return verdict;
}

rp_verdict rp_try(rp_stage *stage, rp_actor *actor, const rp_attempt *attempt) {
    const rp_ability *ability = &stage->rules->abilities[attempt->ability];
    if (!rp_chain_extend(stage, actor, "ability", ability->name)) {
        return (rp_verdict){.answer = RP_ANSWER_TOO_MANY};
    }
    rp_verdict verdict = check_and_start(stage, actor, attempt);
    if (verdict.answer != RP_ANSWER_ACTIVATED && !attempt->hides_refusal) {
        rp_announce(stage, actor, attempt, verdict);
    }
    rp_chain_leave(stage);
    return verdict;
}

rp_verdict rp_ability_activate(rp_stage *stage, rp_actor *actor, uint16_t ability,
                               rp_actor_id target, uint32_t cause) {
    rp_attempt attempt = {.ability = ability, .occasion = rp_occasion_on(target), .cause = cause};
    return rp_try(stage, actor, &attempt);
}

rp_verdict rp_ability_request(rp_stage *stage, rp_actor *actor, uint16_t ability,
                              rp_actor_id target, uint32_t cause) {
    if (stage->rules->abilities[ability].is_requestable) {
        return rp_ability_activate(stage, actor, ability, target, cause);
    }
    rp_ability_refuse(stage, actor, ability, cause, RP_ANSWER_NOT_REQUESTABLE);
    return (rp_verdict){.answer = RP_ANSWER_NOT_REQUESTABLE};
}

static bool grants_tagged(const rp_rules *rules, const rp_grant *grant, uint16_t tag) {
    const rp_query wanted = {.kind = RP_QUERY_TAG, .tag = tag};
    return rp_grant_counts(grant) &&
           rp_filter_picks(rules, &wanted, rules->abilities[grant->ability].tags);
}

void rp_ability_refuse(rp_stage *stage, const rp_actor *actor, uint16_t ability, uint32_t cause,
                       rp_answer answer) {
    rp_announce(stage, actor, &(rp_attempt){.ability = ability, .cause = cause},
                (rp_verdict){.answer = answer});
}

void rp_ability_refuse_tagged(rp_stage *stage, const rp_actor *actor, uint16_t tag, uint32_t cause,
                              rp_answer answer) {
    RP_EACH_RECORD (rp_grant, grant, actor->state, RP_SECTION_GRANTS) {
        if (grants_tagged(stage->rules, grant, tag)) {
            rp_ability_refuse(stage, actor, grant->ability, cause, answer);
        }
    }
}

rp_verdict rp_ability_activate_tagged(rp_stage *stage, rp_actor *actor, uint16_t tag,
                                      rp_actor_id target, uint32_t cause, bool is_request) {
    rp_verdict best = {.answer = RP_ANSWER_NOT_GRANTED};
    uint32_t next = 0;
    for (const rp_grant *grant; (grant = rp_grant_from(actor->state, next)) != NULL;) {
        uint16_t ability = grant->ability;
        next = ability + 1U;
        if (!grants_tagged(stage->rules, grant, tag)) {
            continue;
        }
        rp_verdict verdict = is_request ? rp_ability_request(stage, actor, ability, target, cause)
                                        : rp_ability_activate(stage, actor, ability, target, cause);
        if (best.answer == RP_ANSWER_NOT_GRANTED || verdict.answer == RP_ANSWER_ACTIVATED) {
            best = verdict;
        }
    }
    return best;
}
