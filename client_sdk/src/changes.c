// Events for the attributes and tags that differ between two lists of facts.
#include "src/play.h"

static void post_attribute(rp_play *play, rp_actor_id actor, uint16_t attribute,
                           const rp_facts *before, const rp_facts *after) {
    rp_attribute_event change = {
        .actor = actor,
        .attribute = rp_id_of(play, RP_KIND_ATTRIBUTE, attribute),
        .before = rp_facts_attribute(before, rp_play_rules(play), attribute).current,
        .after = rp_facts_attribute(after, rp_play_rules(play), attribute).current};
    if (change.before != change.after) {
        rp_mailbox_post(play->mailbox,
                        &(rp_event){.kind = RP_EVENT_ATTRIBUTE, .attribute = change});
    }
}

static void post_tags_only_in(rp_play *play, rp_actor_id actor, const rp_facts *facts,
                              const rp_facts *lacking, bool is_present) {
    RP_EACH_FACT (fact, rp_facts_of_kind(facts, RP_FACT_TAG)) {
        if (rp_facts_find(lacking, RP_FACT_TAG, rp_fact_id(fact)) == NULL) {
            rp_tag_event change = {.actor = actor,
                                   .tag = rp_id_of(play, RP_KIND_TAG, rp_fact_id(fact)),
                                   .is_present = is_present};
            rp_mailbox_post(play->mailbox, &(rp_event){.kind = RP_EVENT_TAG, .tag = change});
        }
    }
}

// Attributes, their bases and tags stand together.
static rp_fact_range attributes_and_tags(const rp_facts *facts) {
    rp_fact_range range = {facts->items, facts->items + facts->count};
    while (range.first != range.end && rp_fact_kind_of(range.first) < RP_FACT_ATTRIBUTE) {
        range.first++;
    }
    while (range.first != range.end && rp_fact_kind_of(range.end - 1) > RP_FACT_TAG) {
        range.end--;
    }
    return range;
}

static bool are_alike(rp_fact_range one, rp_fact_range other) {
    size_t count = (size_t)(one.end - one.first);
    return count == (size_t)(other.end - other.first) &&
           memcmp(one.first, other.first, count * sizeof(rp_fact)) == 0;
}

void rp_changes_post(rp_play *play, rp_actor_id actor, const rp_facts *before,
                     const rp_facts *after) {
    if (before == after || are_alike(attributes_and_tags(before), attributes_and_tags(after))) {
        return;
    }
    RP_EACH_FACT (fact, rp_facts_of_kind(after, RP_FACT_ATTRIBUTE)) {
        const rp_fact *former = rp_facts_find(before, RP_FACT_ATTRIBUTE, rp_fact_id(fact));
        if (former == NULL || former->values[0] != fact->values[0]) {
            post_attribute(play, actor, (uint16_t)rp_fact_id(fact), before, after);
        }
    }
    RP_EACH_FACT (fact, rp_facts_of_kind(before, RP_FACT_ATTRIBUTE)) {
        if (rp_facts_find(after, RP_FACT_ATTRIBUTE, rp_fact_id(fact)) == NULL) {
            post_attribute(play, actor, (uint16_t)rp_fact_id(fact), before, after);
        }
    }
    post_tags_only_in(play, actor, before, after, false);
    post_tags_only_in(play, actor, after, before, true);
}
