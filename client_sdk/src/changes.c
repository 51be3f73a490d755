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
            rp_tag_event change = {actor, rp_id_of(play, RP_KIND_TAG, rp_fact_id(fact)),
                                   is_present};
            rp_mailbox_post(play->mailbox, &(rp_event){.kind = RP_EVENT_TAG, .tag = change});
        }
    }
}

void rp_changes_post(rp_play *play, rp_actor_id actor, const rp_facts *before,
                     const rp_facts *after) {
    if (before == after) {
        return;
    }
    RP_EACH_FACT (fact, rp_facts_of_kind(after, RP_FACT_ATTRIBUTE)) {
        post_attribute(play, actor, (uint16_t)rp_fact_id(fact), before, after);
    }
    RP_EACH_FACT (fact, rp_facts_of_kind(before, RP_FACT_ATTRIBUTE)) {
        if (rp_facts_find(after, RP_FACT_ATTRIBUTE, rp_fact_id(fact)) == NULL) {
            post_attribute(play, actor, (uint16_t)rp_fact_id(fact), before, after);
        }
    }
    post_tags_only_in(play, actor, before, after, false);
    post_tags_only_in(play, actor, after, before, true);
}
