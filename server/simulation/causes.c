// Whatever an effect or an ability gives goes with it, on the server and in what a client shows.
#include "simulation/invention.h"
#include "simulation/ordeal.h"

// Longer than an activation waits for its answer, and than anything is shown behind the server.
enum { LINGERING_SECONDS = 3 };

static uint32_t count_in(rp_ids tags, uint32_t tag) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < tags.count; index++) {
        count += tags.items[index] == tag;
    }
    return count;
}

static uint32_t count_lenders(const rp_rules *rules, const rp_state *state, uint32_t tag) {
    uint32_t count = 0;
    RP_EACH_EFFECT (active, state) {
        count += active->is_on ? count_in(rules->effects[active->effect].granted_tags, tag) : 0;
    }
    RP_EACH_RECORD (rp_running, running, state, RP_SECTION_RUNNING) {
        count += count_in(rules->abilities[running->ability].owned_tags, tag);
    }
    return count;
}

static void check_lent_tags(rp_ordeal *run, const rp_rules *rules, const rp_actor *actor) {
    RP_EACH_RECORD (rp_owned_tag, owned, actor->state, RP_SECTION_TAGS) {
        const char *name = rules->tags[owned->tag].name;
        if (strncmp(name, RP_LENT_TAG, strlen(RP_LENT_TAG)) == 0 &&
            owned->count != count_lenders(rules, actor->state, owned->tag)) {
            rp_ordeal_fail(run, NULL, RP_CHECK_CAUSES,
                           "actor %x has \"%s\" more often than it is lent", actor->id, name);
        }
    }
}

static bool is_held(const rp_stage *stage, rp_actor_id target, uint32_t serial) {
    static const rp_section sections[] = {RP_SECTION_HOLDS, RP_SECTION_SERVER_HOLDS};
    for (uint32_t index = 0; index < stage->actor_count * RP_COUNT_OF(sections); index++) {
        const rp_state *state = stage->actors[index / RP_COUNT_OF(sections)].state;
        if (state == NULL) {
            continue;
        }
        RP_EACH_RECORD (rp_hold, hold, state, sections[index % RP_COUNT_OF(sections)]) {
            if (hold->target == target && hold->effect_serial == serial &&
                rp_state_is_running(state, hold->running)) {
                return true;
            }
        }
    }
    return false;
}

static void check_effects(rp_ordeal *run, const rp_stage *stage, const rp_actor *actor) {
    RP_EACH_EFFECT (active, actor->state) {
        const char *name = stage->rules->effects[active->effect].name;
        bool is_orphan = rp_ordeal_is_invented(run) && strcmp(name, RP_HELD_EFFECT) == 0 &&
                         !is_held(stage, actor->id, active->serial);
        if (is_orphan || active->expires < rp_actor_time(stage, actor)) {
            rp_ordeal_fail(run, NULL, RP_CHECK_CAUSES,
                           "actor %x has \"%s\" after the end of its %s", actor->id, name,
                           is_orphan ? "ability" : "time");
        }
    }
}

void rp_check_causes(rp_ordeal *run) {
    const rp_stage *stage = &run->session->world->stage;
    for (const rp_actor *actor = stage->actors; actor < stage->actors + stage->actor_count;
         actor++) {
        if (actor->state != NULL) {
            check_effects(run, stage, actor);
        }
        if (actor->state != NULL && rp_ordeal_is_invented(run)) {
            check_lent_tags(run, stage->rules, actor);
        }
    }
}

static bool was_there_of_late(const rp_ordeal *run, rp_actor_id actor) {
    uint32_t count = LINGERING_SECONDS * run->rate / run->session->wire.interval;
    for (uint32_t age = 0; age < count; age++) {
        if (rp_truth_of(run, run->newest_truth - age, actor) != NULL) {
            return true;
        }
    }
    return false;
}

static bool has_cue(const rp_play *play, const rp_open_item *item) {
    const rp_facts *facts = rp_shown_facts(play, item->target);
    if (facts == NULL) {
        return false;
    }
    RP_EACH_FACT (fact, rp_facts_of_kind(facts, RP_FACT_CUE)) {
        if (fact->values[0] == rp_id_number(play, item->tag)) {
            return true;
        }
    }
    return false;
}

// NULL if it still has its cause.
static const char *orphan_noun(const rp_ordeal *run, const rp_play *play,
                               const rp_open_item *item) {
    switch (item->kind) {
    case RP_OPEN_ACTOR:
        return was_there_of_late(run, item->id) ? NULL : "an actor that has gone";
    case RP_OPEN_CUE:
        return has_cue(play, item) ? NULL : "a cue whose effect has gone";
    case RP_OPEN_ACTIVATION:
        return "an activation that was never answered";
    default:
        return rp_ordeal_is_invented(run) ? "a projectile or a zone that has ended" : NULL;
    }
}

void rp_check_shown_causes(rp_ordeal *run, const rp_chair *chair) {
    const rp_play *play = rp_chair_play(chair);
    if (play == NULL || rp_ordeal_now(run) - chair->heard_tick > run->rate) {
        return;
    }
    for (uint32_t index = 0; index < chair->open.count; index++) {
        const rp_open_item *item = &chair->open.items[index];
        bool is_old = rp_ordeal_now(run) - item->tick > LINGERING_SECONDS * run->rate;
        const char *noun = is_old ? orphan_noun(run, play, item) : NULL;
        if (noun != NULL) {
            rp_ordeal_fail(run, chair, RP_CHECK_CAUSES, "since tick %u it shows %s (%x)",
                           item->tick, noun, item->id);
        }
    }
}
