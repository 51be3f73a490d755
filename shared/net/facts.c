#include "net/facts.h"

#include "character/animator.h"
#include "game/manner.h"
#include "game/systems.h"

void rp_facts_drop(rp_pool *pool, rp_facts *facts) {
    if (facts != NULL && --facts->references == 0) {
        rp_pool_give_back(pool, facts);
    }
}

rp_facts *rp_facts_finish(rp_pool *pool, const rp_fact_draft *draft, rp_facts *likely) {
    size_t size = draft->count * sizeof(rp_fact);
    if (likely != NULL && likely->count == draft->count &&
        memcmp(likely->items, draft->items, size) == 0) {
        return rp_facts_share(likely);
    }
    rp_facts *facts = rp_pool_take(pool, sizeof(rp_facts) + size);
    facts->references = 1;
    facts->count = draft->count;
    memcpy(facts->items, draft->items, size);
    return facts;
}

// Facts come nearly in order.
static void add(rp_fact_draft *draft, rp_fact fact) {
    rp_fact *place = RP_LIST_PUSH(*draft);
    for (; place != draft->items && place[-1].key > fact.key; place--) {
        place[0] = place[-1];
    }
    *place = fact;
}

static void gather_attribute(rp_fact_draft *draft, const rp_rules *rules, const rp_state *state,
                             uint16_t attribute) {
    const rp_attribute_value *value = rp_state_attribute(state, rules, attribute);
    if (value->current != rules->attributes[attribute].initial.current) {
        add(draft, (rp_fact){rp_fact_key(RP_FACT_ATTRIBUTE, attribute),
                             {rp_float_to_bits(value->current)}});
    }
    if (value->base != value->current) {
        add(draft,
            (rp_fact){rp_fact_key(RP_FACT_BASE, attribute), {rp_float_to_bits(value->base)}});
    }
}

static void gather_effect(rp_fact_draft *draft, const rp_rules *rules, const rp_state *state,
                          const rp_active_effect *active, rp_visibility audience) {
    const rp_effect *effect = &rules->effects[active->effect];
    if (effect->visibility >= audience) {
        // One more than the tick, so that RP_NEVER is the shortest number.
        uint32_t ends = rp_clock_tick_of(&rp_header_of(state)->clock, active->expires) + 1;
        add(draft, (rp_fact){rp_fact_key(RP_FACT_EFFECT, active->serial),
                             {active->effect, active->stacks * 2U + active->is_on, active->source,
                              ends, ends != 0 ? active->duration : 0}});
    }
    for (uint32_t index = 0; active->is_on && index < effect->cues.count; index++) {
        rp_notice cue = rp_lasting_cue(rules, 0, active, index);
        if (rules->tags[cue.subject].visibility >= audience) {
            add(draft, (rp_fact){rp_fact_key(RP_FACT_CUE, cue.onset),
                                 {cue.subject, cue.source, rp_float_to_bits(cue.magnitude),
                                  rp_float_to_bits(cue.level)}});
        }
    }
}

static void gather_animation(rp_fact_draft *draft, const rp_state *state) {
    const rp_clock *clock = &rp_header_of(state)->clock;
    const rp_segment *segments = rp_animator_of(state)->timeline.segments;
    add(draft, (rp_fact){rp_fact_key(RP_FACT_CLOCK, 0),
                         {clock->tick, clock->time, clock->fraction, rp_clock_pace(clock)}});
    for (uint32_t place = 0; place < RP_TIMELINE_SEGMENTS; place++) {
        if ((segments[place].flags & RP_SEGMENT_USED) != 0) {
            rp_fact fact = {.key = rp_fact_key(RP_FACT_SEGMENT, place)};
            memcpy(fact.values, &segments[place], sizeof(rp_segment));
            add(draft, fact);
        }
    }
}

static void gather_parts(rp_fact_draft *draft, const rp_game *game, const rp_state *state,
                         rp_visibility audience) {
    for (uint32_t set = rp_pawn_of(game, state)->systems_with_state; set != 0;) {
        rp_system_id system = rp_systems_pop(&set);
        rp_fact fact = {.key = rp_fact_key(RP_FACT_PART, system)};
        if (rp_systems[system]->publish != NULL) {
            rp_systems[system]->publish(game, state, audience, fact.values);
        }
        if ((fact.values[0] | fact.values[1] | fact.values[2] | fact.values[3]) != 0) {
            add(draft, fact);
        }
    }
}

// The end of a line is no news, since clients know its length. Its fact goes with the next change.
static void gather_speech(rp_fact_draft *draft, const rp_stage *stage, const rp_state *state) {
    const rp_game *game = rp_stage_game(stage);
    uint16_t line = rp_spoken_line(stage, state);
    if (line != RP_NONE) {
        const rp_voice *voice = rp_voice_of(game, state);
        add(draft, (rp_fact){rp_fact_key(RP_FACT_LINE, 0), {line, voice->began, voice->listener}});
    }
    rp_fact manner = {rp_fact_key(RP_FACT_MANNER, 0),
                      {rp_mood_of(game, state), rp_gaze_of(game, state)}};
    if ((manner.values[0] | manner.values[1]) != 0) {
        add(draft, manner);
    }
}

void rp_facts_gather(rp_fact_draft *draft, const rp_stage *stage, const rp_state *state,
                     uint32_t player, rp_visibility audience) {
    const rp_game *game = rp_stage_game(stage);
    const rp_rules *rules = &game->rules;
    const rp_body *body = rp_body_of(state);
    draft->count = 0;
    add(draft, (rp_fact){rp_fact_key(RP_FACT_IDENTITY, 0), {body->pawn, body->team, player}});
    if (rp_pawn_of(game, state)->rig != NULL) {
        gather_animation(draft, state);
    }
    gather_parts(draft, game, state, audience);
    gather_speech(draft, stage, state);
    for (uint32_t attribute = 0; attribute < rules->attribute_count; attribute++) {
        if (rules->attributes[attribute].visibility >= audience) {
            gather_attribute(draft, rules, state, (uint16_t)attribute);
        }
    }
    RP_EACH_RECORD (rp_owned_tag, owned, state, RP_SECTION_TAGS) {
        if (rules->tags[owned->tag].visibility >= audience) {
            add(draft, (rp_fact){.key = rp_fact_key(RP_FACT_TAG, owned->tag)});
        }
    }
    RP_EACH_RECORD (rp_running, running, state, RP_SECTION_RUNNING) {
        if (rules->abilities[running->ability].visibility >= audience) {
            add(draft, (rp_fact){.key = rp_fact_key(RP_FACT_RUNNING, running->ability)});
        }
    }
    RP_EACH_EFFECT (active, state) {
        gather_effect(draft, rules, state, active, audience);
    }
}

static const rp_fact *first_from(const rp_facts *facts, uint32_t key) {
    uint32_t low = 0;
    for (uint32_t high = facts->count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (facts->items[middle].key < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return facts->items + low;
}

rp_fact_range rp_facts_of_kind(const rp_facts *facts, rp_fact_kind kind) {
    return (rp_fact_range){first_from(facts, rp_fact_key(kind, 0)),
                           first_from(facts, rp_fact_key(kind + 1, 0))};
}

const rp_fact *rp_facts_find(const rp_facts *facts, rp_fact_kind kind, uint32_t id) {
    const rp_fact *fact = first_from(facts, rp_fact_key(kind, id));
    return fact != facts->items + facts->count && fact->key == rp_fact_key(kind, id) ? fact : NULL;
}

rp_attribute_value rp_facts_attribute(const rp_facts *facts, const rp_rules *rules,
                                      uint16_t attribute) {
    const rp_fact *current = rp_facts_find(facts, RP_FACT_ATTRIBUTE, attribute);
    const rp_fact *base = rp_facts_find(facts, RP_FACT_BASE, attribute);
    rp_attribute_value value = rules->attributes[attribute].initial;
    value.current = current != NULL ? rp_float_from_bits(current->values[0]) : value.current;
    value.base = base != NULL ? rp_float_from_bits(base->values[0]) : value.current;
    return value;
}

bool rp_facts_have_tag(const rp_facts *facts, const rp_rules *rules, uint16_t tag) {
    return first_from(facts, rp_fact_key(RP_FACT_TAG, tag)) !=
           first_from(facts, rp_fact_key(RP_FACT_TAG, rules->tags[tag].end));
}

bool rp_facts_timeline(const rp_facts *facts, rp_timeline *timeline, rp_clock *clock) {
    const rp_fact *time = rp_facts_find(facts, RP_FACT_CLOCK, 0);
    if (time == NULL) {
        return false;
    }
    *clock = rp_fact_clock(time);
    *timeline = (rp_timeline){0};
    RP_EACH_FACT (fact, rp_facts_of_kind(facts, RP_FACT_SEGMENT)) {
        memcpy(&timeline->segments[rp_fact_id(fact)], fact->values, sizeof(rp_segment));
    }
    return true;
}
