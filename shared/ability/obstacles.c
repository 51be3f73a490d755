// Why an ability cannot start.
#include "ability/runtime.h"

static const rp_verdict no_obstacle = {.answer = RP_ANSWER_ACTIVATED};

// The first of `tags` that the actor owns, or lacks; or RP_NONE.
static uint16_t first_tag(const rp_state *state, const rp_rules *rules, rp_ids tags, bool is_owned,
                          rp_ids discounted) {
    for (uint32_t index = 0; index < tags.count; index++) {
        if (rp_owns_tag(state, rules, tags.items[index], discounted) == is_owned) {
            return tags.items[index];
        }
    }
    return RP_NONE;
}

rp_verdict rp_cooldown_obstacle(const rp_state *state, const rp_rules *rules, uint16_t ability) {
    const rp_ability *definition = &rules->abilities[ability];
    const rp_cooldown *cooldown = rp_state_cooldown(state, ability);
    if (cooldown != NULL && cooldown->spent >= definition->charges) {
        return (rp_verdict){.answer = RP_ANSWER_ON_COOLDOWN};
    }
    uint16_t tag = first_tag(state, rules, definition->cooldown_tags, true, (rp_ids){0});
    return tag != RP_NONE ? (rp_verdict){RP_ANSWER_ON_COOLDOWN, RP_BLAME_TAG, tag} : no_obstacle;
}

rp_verdict rp_cost_obstacle(rp_scope *scope, const rp_ability *ability, rp_bill *bill) {
    for (uint32_t index = 0; index < ability->cost_count; index++) {
        const rp_cost *cost = &ability->costs[index];
        bill->costs[index] = rp_evaluate(scope, &cost->amount);
        const rp_attribute_value *purse =
            rp_state_attribute(scope->source.state, scope->stage->rules, cost->attribute);
        if (purse->base < bill->costs[index] || purse->current < bill->costs[index]) {
            return (rp_verdict){RP_ANSWER_CANNOT_AFFORD, RP_BLAME_ATTRIBUTE, cost->attribute};
        }
    }
    return no_obstacle;
}

static rp_verdict block_obstacle(const rp_state *state, const rp_rules *rules, uint16_t ability) {
    const rp_ability *definition = &rules->abilities[ability];
    RP_EACH_RECORD (rp_running, running, state, RP_SECTION_RUNNING) {
        bool is_exempt = running->ability == ability && definition->retriggers;
        if (!is_exempt &&
            rp_filter_picks(rules, rules->abilities[running->ability].blocks_abilities,
                            definition->tags)) {
            return (rp_verdict){RP_ANSWER_BLOCKED, RP_BLAME_ABILITY, running->ability};
        }
    }
    RP_EACH_EFFECT (active, state) {
        const rp_query *blocks = rules->effects[active->effect].blocks_abilities;
        if (blocks != NULL && active->is_on && rp_filter_picks(rules, blocks, definition->tags)) {
            return (rp_verdict){RP_ANSWER_BLOCKED, RP_BLAME_EFFECT, active->effect};
        }
    }
    return no_obstacle;
}

// A restart's own tags may satisfy its condition, but do not stop it.
static bool meets_condition(rp_scope *scope, const rp_ability *ability, rp_ids own) {
    uint32_t generator = *scope->generator;
    bool is_met = rp_evaluate(scope, &ability->activate_if) != 0;
    if (is_met || own.count == 0) {
        return is_met;
    }
    rp_scope without_own = *scope;
    without_own.discounted = own;
    without_own.generator = &generator; // the same draws, or random() would get two chances
    return rp_evaluate(&without_own, &ability->activate_if) != 0;
}

static rp_verdict tag_obstacle(rp_scope *scope, const rp_ability *ability, bool is_restart) {
    const rp_state *state = scope->source.state;
    const rp_rules *rules = scope->stage->rules;
    rp_ids own = is_restart ? ability->owned_tags : (rp_ids){0};
    uint16_t tag = first_tag(state, rules, ability->blocked_tags, true, own);
    if (tag != RP_NONE) {
        return (rp_verdict){RP_ANSWER_BLOCKED, RP_BLAME_TAG, tag};
    }
    if (!meets_condition(scope, ability, own)) {
        return (rp_verdict){.answer = RP_ANSWER_BLOCKED, .blame = RP_BLAME_CONDITION};
    }
    tag = first_tag(state, rules, ability->required_tags, false, (rp_ids){0});
    return tag != RP_NONE ? (rp_verdict){RP_ANSWER_MISSING_TAG, RP_BLAME_TAG, tag} : no_obstacle;
}

// The order is part of the format: a player who is both stunned and out of mana is told about the
// mana.
static rp_verdict obstacle_after_cooldown(rp_scope *scope, uint16_t ability, rp_bill *bill) {
    const rp_state *state = scope->source.state;
    const rp_rules *rules = scope->stage->rules;
    const rp_ability *definition = &rules->abilities[ability];
    bool is_running = rp_state_running(state, ability) != NULL;
    rp_verdict verdict = rp_cost_obstacle(scope, definition, bill);
    if (verdict.answer == RP_ANSWER_ACTIVATED) {
        verdict = block_obstacle(state, rules, ability);
    }
    if (verdict.answer == RP_ANSWER_ACTIVATED) {
        verdict = tag_obstacle(scope, definition, is_running && definition->retriggers);
    }
    if (verdict.answer != RP_ANSWER_ACTIVATED) {
        return verdict;
    }
    if (is_running) {
        return definition->retriggers ? no_obstacle
                                      : (rp_verdict){.answer = RP_ANSWER_ALREADY_ACTIVE};
    }
    bool is_full =
        rp_section_words(state, RP_SECTION_RUNNING) >= RP_MAX_RUNNING * RP_WORDS_OF(rp_running);
    return is_full ? (rp_verdict){.answer = RP_ANSWER_TOO_MANY} : no_obstacle;
}

rp_verdict rp_obstacle_to(rp_scope *scope, uint16_t ability, rp_bill *bill) {
    rp_verdict verdict = rp_cooldown_obstacle(scope->source.state, scope->stage->rules, ability);
    return verdict.answer == RP_ANSWER_ACTIVATED ? obstacle_after_cooldown(scope, ability, bill)
                                                 : verdict;
}

static rp_verdict check(rp_stage *stage, const rp_actor *actor, uint16_t ability,
                        bool minds_cooldown) {
    const rp_grant *grant = rp_find_grant(actor->state, ability);
    if (!rp_grant_counts(grant)) {
        return (rp_verdict){.answer = RP_ANSWER_NOT_GRANTED};
    }
    rp_scope scope =
        rp_ability_scope(stage, actor, &stage->rules->abilities[ability],
                         rp_grant_level(actor->state, stage->rules, grant), rp_occasion_on(0));
    uint32_t spare_generator = *scope.generator;
    scope.generator = &spare_generator;
    rp_bill bill;
    return minds_cooldown ? rp_obstacle_to(&scope, ability, &bill)
                          : obstacle_after_cooldown(&scope, ability, &bill);
}

rp_verdict rp_ability_check(rp_stage *stage, const rp_actor *actor, uint16_t ability) {
    return check(stage, actor, ability, true);
}

rp_verdict rp_ability_check_but_cooldown(rp_stage *stage, const rp_actor *actor, uint16_t ability) {
    return check(stage, actor, ability, false);
}

const char *rp_answer_name(rp_answer answer) {
    static const char *const names[RP_ANSWER_COUNT] = {
        "activated",       "not_granted",   "on_cooldown",    "cannot_afford",
        "blocked",         "missing_tag",   "already_active", "too_many",
        "not_requestable", "not_triggered", "dead",
    };
    return answer < RP_ANSWER_COUNT ? names[answer] : "unknown";
}
