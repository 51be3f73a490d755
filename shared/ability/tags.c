// An actor's counted tags, and queries on them. Only the tags given are stored: their parents
// match by the order in which tags are numbered.
#include "ability/runtime.h"

static rp_owned_tag *owned_from(const rp_state *state, uint16_t tag) {
    RP_EACH_RECORD (rp_owned_tag, owned, state, RP_SECTION_TAGS) {
        if (owned->tag >= tag) {
            return owned;
        }
    }
    return rp_section_end(state, RP_SECTION_TAGS);
}

static bool is_record_of(const rp_state *state, const rp_owned_tag *owned, uint16_t tag) {
    return owned != rp_section_end(state, RP_SECTION_TAGS) && owned->tag == tag;
}

static void note_change(rp_actor *actor) {
    actor->tags_changed = true;
    actor->inputs_changed = true;
    rp_touch(actor);
}

void rp_give_tags(rp_stage *stage, rp_actor *actor, rp_ids tags) {
    for (uint32_t index = 0; index < tags.count; index++) {
        uint16_t tag = tags.items[index];
        rp_owned_tag *owned = owned_from(actor->state, tag);
        if (!is_record_of(actor->state, owned, tag)) {
            owned = rp_state_insert(stage->pool, &actor->state, RP_SECTION_TAGS, owned,
                                    RP_WORDS_OF(rp_owned_tag));
            owned->tag = tag;
        }
        owned->count++;
        note_change(actor);
    }
}

void rp_take_tags(rp_actor *actor, rp_ids tags) {
    for (uint32_t index = 0; index < tags.count; index++) {
        rp_owned_tag *owned = owned_from(actor->state, tags.items[index]);
        if (is_record_of(actor->state, owned, tags.items[index]) && --owned->count == 0) {
            rp_state_erase(actor->state, RP_SECTION_TAGS, owned, RP_WORDS_OF(rp_owned_tag));
        }
        note_change(actor);
    }
}

static uint32_t count_matches(const rp_rules *rules, rp_ids tags, uint16_t wanted) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < tags.count; index++) {
        count += rp_tag_matches(rules, tags.items[index], wanted);
    }
    return count;
}

bool rp_owns_tag(const rp_state *state, const rp_rules *rules, uint16_t tag, rp_ids discounted) {
    uint32_t count = 0;
    RP_EACH_RECORD (rp_owned_tag, owned, state, RP_SECTION_TAGS) {
        count += rp_tag_matches(rules, (uint16_t)owned->tag, tag) ? owned->count : 0;
    }
    return count > count_matches(rules, discounted, tag);
}

bool rp_state_has_tag(const rp_state *state, const rp_rules *rules, uint16_t tag) {
    uint32_t width = rules->tags[tag].end - (uint32_t)tag;
    bool has_tag = false;
    RP_EACH_RECORD (rp_owned_tag, owned, state, RP_SECTION_TAGS) {
        has_tag |= owned->tag - tag < width;
    }
    return has_tag;
}

// Without a state, the query is about the list itself.
static bool holds(const rp_state *state, const rp_rules *rules, const rp_query *query,
                  rp_ids list) {
    if (query->kind == RP_QUERY_TAG) {
        return state != NULL ? rp_owns_tag(state, rules, query->tag, list)
                             : count_matches(rules, list, query->tag) > 0;
    }
    bool deciding_answer = query->kind != RP_QUERY_ALL;
    for (uint32_t index = 0; index < query->part_count; index++) {
        if (holds(state, rules, &query->parts[index], list) == deciding_answer) {
            return query->kind == RP_QUERY_ANY;
        }
    }
    return query->kind != RP_QUERY_ANY;
}

bool rp_satisfies(const rp_state *state, const rp_rules *rules, const rp_query *query,
                  rp_ids discounted) {
    return holds(state, rules, query, discounted);
}

bool rp_state_meets(const rp_state *state, const rp_rules *rules, const rp_query *query) {
    return holds(state, rules, query, (rp_ids){0});
}

bool rp_filter_picks(const rp_rules *rules, const rp_query *filter, rp_ids tags) {
    return filter != NULL && holds(NULL, rules, filter, tags);
}

void rp_actor_add_tag(rp_stage *stage, rp_actor *actor, uint16_t tag) {
    rp_chain_enter(stage);
    rp_give_tags(stage, actor, (rp_ids){&tag, 1});
    rp_settle(stage, actor);
    rp_chain_leave(stage);
}

static uint32_t count_equal(rp_ids tags, uint16_t tag) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < tags.count; index++) {
        count += tags.items[index] == tag;
    }
    return count;
}

// How many of the tag's counts belong to effects, running abilities and cooldowns.
static uint32_t count_held(const rp_state *state, const rp_rules *rules, uint16_t tag) {
    uint32_t count = 0;
    RP_EACH_EFFECT (active, state) {
        count += active->is_on ? count_equal(rules->effects[active->effect].granted_tags, tag) : 0;
    }
    RP_EACH_RECORD (rp_running, running, state, RP_SECTION_RUNNING) {
        count += count_equal(rules->abilities[running->ability].owned_tags, tag);
    }
    RP_EACH_RECORD (rp_cooldown, cooldown, state, RP_SECTION_COOLDOWNS) {
        const rp_ability *ability = &rules->abilities[cooldown->ability];
        count += cooldown->spent >= ability->charges ? count_equal(ability->cooldown_tags, tag) : 0;
    }
    return count;
}

void rp_actor_remove_tag(rp_stage *stage, rp_actor *actor, uint16_t tag) {
    const rp_owned_tag *owned = owned_from(actor->state, tag);
    if (!is_record_of(actor->state, owned, tag) ||
        owned->count <= count_held(actor->state, stage->rules, tag)) {
        return;
    }
    rp_chain_enter(stage);
    rp_take_tags(actor, (rp_ids){&tag, 1});
    rp_settle(stage, actor);
    rp_chain_leave(stage);
}
