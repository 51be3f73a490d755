// Which abilities an actor has, how often and from where.
#include "ability/runtime.h"
#include "base/scalar.h"

static rp_grant *place_of(const rp_state *state, uint32_t ability) {
    rp_grant *grants = rp_section_start(state, RP_SECTION_GRANTS);
    uint32_t count = rp_section_words(state, RP_SECTION_GRANTS) / RP_WORDS_OF(rp_grant);
    while (count > 0) {
        uint32_t half = count / 2;
        bool is_later = grants[half].ability < ability;
        grants += is_later ? half + 1 : 0;
        count = is_later ? count - half - 1 : half;
    }
    return grants;
}

rp_grant *rp_grant_from(const rp_state *state, uint32_t first_ability) {
    rp_grant *grant = place_of(state, first_ability);
    bool is_found =
        grant != rp_section_end(state, RP_SECTION_GRANTS) && grant->ability >= first_ability;
    return is_found ? grant : NULL;
}

rp_grant *rp_find_grant(const rp_state *state, uint16_t ability) {
    rp_grant *grant = rp_grant_from(state, ability);
    return grant != NULL && grant->ability == ability ? grant : NULL;
}

bool rp_state_is_granted(const rp_state *state, uint16_t ability) {
    return rp_grant_counts(rp_find_grant(state, ability));
}

float rp_grant_level(const rp_state *state, const rp_rules *rules, const rp_grant *grant) {
    if (grant->lent == 0) {
        return grant->level;
    }
    float level = grant->given + grant->once > 0 ? grant->level : -FLT_MAX;
    RP_EACH_EFFECT (active, state) {
        if (active->is_on &&
            rp_ids_have(rules->effects[active->effect].granted_abilities, grant->ability)) {
            level = rp_max(level, active->level);
        }
    }
    return level;
}

bool rp_has_room_to_grant(const rp_state *state, rp_ids abilities) {
    uint32_t count = rp_section_words(state, RP_SECTION_GRANTS) / RP_WORDS_OF(rp_grant);
    for (uint32_t index = 0; index < abilities.count; index++) {
        const rp_grant *grant = rp_find_grant(state, abilities.items[index]);
        if (grant != NULL && grant->given + grant->once + grant->reserved >= UINT16_MAX / 2) {
            return false;
        }
        count += grant == NULL;
    }
    return count <= RP_MAX_GRANTED;
}

static rp_grant *record_for(rp_stage *stage, rp_actor *actor, uint16_t ability, uint32_t cause) {
    rp_grant *grant = rp_find_grant(actor->state, ability);
    if (grant == NULL) {
        grant = rp_state_insert(stage->pool, &actor->state, RP_SECTION_GRANTS,
                                place_of(actor->state, ability), RP_WORDS_OF(rp_grant));
        *grant =
            (rp_grant){.ability = ability, .level = 1, .cause = rp_hash_pair(cause, RP_SALT_GRANT)};
    }
    rp_touch(actor);
    return grant;
}

static void drop_if_unused(rp_actor *actor, rp_grant *grant) {
    if (!rp_grant_counts(grant) && grant->reserved == 0) {
        rp_state_erase(actor->state, RP_SECTION_GRANTS, grant, RP_WORDS_OF(rp_grant));
    }
    rp_touch(actor);
}

static void count_up(rp_stage *stage, rp_actor *actor, rp_grant *grant, uint16_t *counter) {
    bool is_new = !rp_grant_counts(grant);
    (*counter)++;
    if (is_new) {
        rp_note_new_grant(stage, actor, grant);
    }
}

static void count_down(rp_actor *actor, rp_grant *grant, uint16_t *counter) {
    if (*counter > 0) {
        (*counter)--;
        drop_if_unused(actor, grant);
    }
}

static void cancel_if_lost(rp_stage *stage, rp_actor *actor, uint16_t ability) {
    if (!rp_state_is_granted(actor->state, ability)) {
        rp_ability_cancel(stage, actor, ability);
    }
}

// Grants are in order of name, which a stable sort keeps for ties.
void rp_list_by_priority(const rp_rules *rules, uint16_t *list, uint32_t count, uint16_t ability) {
    float priority = rules->abilities[ability].priority;
    for (; count > 0 && rules->abilities[list[count - 1]].priority < priority; count--) {
        list[count] = list[count - 1];
    }
    list[count] = ability;
}

void rp_reserve_grants(rp_stage *stage, rp_actor *actor, rp_ids abilities, uint32_t cause) {
    for (uint32_t index = 0; index < abilities.count; index++) {
        record_for(stage, actor, abilities.items[index], cause)->reserved++;
    }
}

void rp_unreserve_grants(rp_actor *actor, rp_ids abilities) {
    for (uint32_t index = 0; index < abilities.count; index++) {
        rp_grant *grant = rp_find_grant(actor->state, abilities.items[index]);
        if (grant != NULL && grant->reserved > 0) {
            grant->reserved--;
            drop_if_unused(actor, grant);
        }
    }
}

void rp_lend_grants(rp_stage *stage, rp_actor *actor, rp_ids abilities) {
    for (uint32_t index = 0; index < abilities.count; index++) {
        rp_grant *grant = rp_find_grant(actor->state, abilities.items[index]);
        if (grant != NULL) {
            count_up(stage, actor, grant, &grant->lent);
        }
    }
}

// All go before any is cancelled, so that the last steps of one cannot start another.
void rp_recall_grants(rp_stage *stage, rp_actor *actor, rp_ids abilities) {
    for (uint32_t index = 0; index < abilities.count; index++) {
        rp_grant *grant = rp_find_grant(actor->state, abilities.items[index]);
        if (grant != NULL) {
            count_down(actor, grant, &grant->lent);
        }
    }
    for (uint32_t index = 0; index < abilities.count; index++) {
        cancel_if_lost(stage, actor, abilities.items[index]);
    }
}

static bool check_room(rp_stage *stage, const rp_actor *actor, uint16_t ability) {
    if (rp_has_room_to_grant(actor->state, (rp_ids){&ability, 1})) {
        return true;
    }
    rp_fault(stage, actor,
             "the ability \"%s\" was not granted: an actor may have %d abilities, each %d times",
             stage->rules->abilities[ability].name, RP_MAX_GRANTED, UINT16_MAX / 2);
    return false;
}

bool rp_ability_grant(rp_stage *stage, rp_actor *actor, uint16_t ability, float level,
                      uint32_t cause) {
    if (!check_room(stage, actor, ability)) {
        return false;
    }
    rp_chain_enter(stage);
    rp_grant *grant = record_for(stage, actor, ability, cause);
    grant->level = grant->given > 0 ? rp_max(grant->level, level) : level;
    count_up(stage, actor, grant, &grant->given);
    rp_settle(stage, actor);
    rp_chain_leave(stage);
    return true;
}

void rp_ability_grant_each(rp_stage *stage, rp_actor *actor, rp_ids abilities) {
    rp_chain_enter(stage);
    for (uint32_t index = 0; index < abilities.count; index++) {
        rp_ability_grant(stage, actor, abilities.items[index], 1, rp_stage_new_cause(stage));
    }
    rp_chain_leave(stage);
}

void rp_end_once_grant(rp_stage *stage, rp_actor *actor, uint16_t ability) {
    rp_grant *grant = rp_find_grant(actor->state, ability);
    if (grant != NULL) {
        count_down(actor, grant, &grant->once);
        cancel_if_lost(stage, actor, ability);
    }
}

rp_verdict rp_ability_grant_once(rp_stage *stage, rp_actor *actor, uint16_t ability, float level,
                                 rp_actor_id target, uint32_t cause) {
    if (!check_room(stage, actor, ability)) {
        return (rp_verdict){.answer = RP_ANSWER_TOO_MANY};
    }
    rp_chain_enter(stage);
    rp_grant *grant = record_for(stage, actor, ability, cause);
    bool has_other = grant->given + grant->lent > 0;
    rp_attempt attempt = {
        .ability = ability,
        .occasion = rp_occasion_on(target),
        .cause = cause,
        .flags = RP_RUNS_ONCE,
        .level =
            has_other ? rp_max(level, rp_grant_level(actor->state, stage->rules, grant)) : level,
    };
    if (grant->given + grant->once == 0) {
        grant->level = level;
    }
    count_up(stage, actor, grant, &grant->once);
    rp_verdict verdict = rp_try(stage, actor, &attempt);
    bool is_left_to_server =
        !stage->is_authority && stage->rules->abilities[ability].is_server_only;
    if (verdict.answer != RP_ANSWER_ACTIVATED || is_left_to_server) {
        rp_end_once_grant(stage, actor, ability);
    }
    rp_settle(stage, actor);
    rp_chain_leave(stage);
    return verdict;
}

void rp_ability_revoke(rp_stage *stage, rp_actor *actor, uint16_t ability) {
    rp_grant *grant = rp_find_grant(actor->state, ability);
    if (grant == NULL) {
        return;
    }
    rp_chain_enter(stage);
    if (grant->given > 0) {
        count_down(actor, grant, &grant->given);
        cancel_if_lost(stage, actor, ability);
    } else if (grant->once > 0) {
        rp_ability_cancel(stage, actor, ability);
    }
    rp_chain_leave(stage);
}
