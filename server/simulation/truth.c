// What each audience may know of each body at each snapshot. It is worked out from the state and
// the manual's rule, and not by the code that makes the snapshots.
#include "net/state_delta.h"
#include "simulation/ordeal.h"

// Digests are sums of these, so the order makes no difference.
static uint32_t term(rp_fact_kind kind, uint32_t subject, uint32_t value) {
    return rp_hash_pair(rp_fact_key(kind, subject), value);
}

static void count(rp_true_body *body, rp_visibility visibility, uint32_t addend) {
    body->team_digest += visibility != RP_SEEN_BY_OWNER ? addend : 0;
    body->public_digest += visibility == RP_SEEN_BY_ALL ? addend : 0;
}

static void digest_effect(rp_true_body *body, const rp_rules *rules,
                          const rp_active_effect *active) {
    const rp_effect *effect = &rules->effects[active->effect];
    count(body, effect->visibility,
          term(RP_FACT_EFFECT, active->effect, active->stacks * 2U + active->is_on));
    for (uint32_t index = 0; active->is_on && index < effect->cues.count; index++) {
        uint16_t tag = effect->cues.items[index];
        count(body, rules->tags[tag].visibility, term(RP_FACT_CUE, tag, 0));
    }
}

static void digest_state(rp_true_body *body, const rp_rules *rules, const rp_state *state) {
    for (uint32_t id = 0; id < rules->attribute_count; id++) {
        float value = rp_state_attribute(state, rules, (uint16_t)id)->current;
        if (value != rules->attributes[id].initial.current) {
            count(body, rules->attributes[id].visibility,
                  term(RP_FACT_ATTRIBUTE, id, rp_float_to_bits(value + 0.0F)));
        }
    }
    RP_EACH_RECORD (rp_owned_tag, owned, state, RP_SECTION_TAGS) {
        count(body, rules->tags[owned->tag].visibility, term(RP_FACT_TAG, owned->tag, 0));
    }
    RP_EACH_RECORD (rp_running, running, state, RP_SECTION_RUNNING) {
        count(body, rules->abilities[running->ability].visibility,
              term(RP_FACT_RUNNING, running->ability, 0));
    }
    RP_EACH_EFFECT (active, state) {
        digest_effect(body, rules, active);
    }
}

uint32_t rp_facts_digest(const rp_facts *facts) {
    uint32_t digest = 0;
    for (const rp_fact *fact = facts->items; fact < facts->items + facts->count; fact++) {
        rp_fact_kind kind = rp_fact_kind_of(fact);
        if (kind == RP_FACT_ATTRIBUTE) {
            float value = rp_float_from_bits(fact->values[0]);
            digest += term(kind, rp_fact_id(fact), rp_float_to_bits(value + 0.0F));
        } else if (kind == RP_FACT_TAG || kind == RP_FACT_RUNNING) {
            digest += term(kind, rp_fact_id(fact), 0);
        } else if (kind == RP_FACT_EFFECT || kind == RP_FACT_CUE) {
            digest += term(kind, fact->values[0], kind == RP_FACT_EFFECT ? fact->values[1] : 0);
        }
    }
    return digest;
}

static rp_true_body describe(const rp_session *session, const rp_actor *actor) {
    const rp_player *player = rp_player_of(session, actor->id);
    rp_true_body body = {.id = actor->id,
                         .team = rp_body_of(actor->state)->team,
                         .is_fallen = rp_body_of(actor->state)->is_fallen,
                         .position = rp_body_of(actor->state)->motion.position};
    digest_state(&body, session->world->stage.rules, actor->state);
    if (player != NULL) {
        body.pilot = player->entry.id;
        body.fingerprint = rp_state_fingerprint(actor->state, actor->id);
    }
    return body;
}

void rp_truth_note(rp_ordeal *run) {
    const rp_stage *stage = &run->session->world->stage;
    run->newest_truth = stage->tick / run->session->wire.interval;
    rp_truth *truth = &run->truths[run->newest_truth % RP_TRUTH_RING];
    truth->number = run->newest_truth;
    truth->bodies.count = 0;
    for (uint32_t slot = 0; slot < stage->actor_count; slot++) {
        const rp_actor *actor = &stage->actors[slot];
        *RP_LIST_PUSH(truth->bodies) =
            actor->state != NULL ? describe(run->session, actor) : (rp_true_body){0};
    }
}

const rp_true_body *rp_truth_of(const rp_ordeal *run, uint32_t number, rp_actor_id actor) {
    const rp_truth *truth = &run->truths[number % RP_TRUTH_RING];
    uint32_t slot = rp_actor_slot(actor);
    bool is_there = truth->number == number && slot < truth->bodies.count &&
                    truth->bodies.items[slot].id == actor;
    return is_there ? &truth->bodies.items[slot] : NULL;
}
