#include "sim/strikes/pipeline.h"

static bool is_same_section(const rp_state *first, const rp_state *second, rp_section section) {
    uint32_t words = rp_section_words(first, section);
    return words == rp_section_words(second, section) &&
           memcmp(rp_section_start(first, section), rp_section_start(second, section),
                  words * sizeof(uint32_t)) == 0;
}

// An effect reads nothing else of its source.
static bool reads_the_same(const rp_state *first, const rp_state *second) {
    const rp_header *header = rp_header_of(first);
    return memcmp(header->stored, rp_header_of(second)->stored, sizeof header->stored) == 0 &&
           is_same_section(first, second, RP_SECTION_ATTRIBUTES) &&
           is_same_section(first, second, RP_SECTION_EFFECTS) &&
           is_same_section(first, second, RP_SECTION_TAGS);
}

void rp_keepsake_drop(rp_world *world, rp_keepsake **keepsake) {
    if (*keepsake != NULL && --(*keepsake)->references == 0) {
        rp_pool_give_back(&world->hits->pool, (*keepsake)->state);
        rp_pool_give_back(&world->hits->pool, *keepsake);
    }
    *keepsake = NULL;
}

static rp_keepsake *share_keepsake(rp_world *world, const rp_actor *actor) {
    rp_keepsake **latest = &world->hits->strikers[rp_actor_slot(actor->id)].keepsake;
    if (*latest == NULL || !reads_the_same((*latest)->state, actor->state)) {
        rp_keepsake_drop(world, latest);
        *latest = rp_pool_take(&world->hits->pool, sizeof **latest);
        **latest = (rp_keepsake){.references = 1};
        rp_state_copy(&world->hits->pool, &(*latest)->state, actor->state);
    }
    (*latest)->references++;
    return *latest;
}

static rp_payload *take_payload(rp_world *world, const rp_strike *strike) {
    size_t size = sizeof(rp_payload) + sizeof(rp_blow);
    for (const rp_strike *link = strike->then; link != NULL; link = link->then) {
        size += sizeof(rp_blow);
    }
    rp_payload *payload = rp_pool_take(&world->hits->pool, size);
    payload->striker = NULL;
    payload->pierced_count = 0;
    payload->passed_count = 0;
    return payload;
}

void rp_strike_set_off(rp_world *world, const rp_strike *strike, rp_vec3 centre,
                       rp_culprit culprit) {
    rp_payload *payload = take_payload(world, strike);
    uint32_t cause = rp_stage_new_cause(&world->stage);
    for (rp_blow *blow = payload->blows; strike != NULL; blow++, strike = strike->then) {
        *blow = (rp_blow){.strike = strike,
                          .striker = culprit.body,
                          .pilot = culprit.pilot,
                          .cause = cause,
                          .level = 1};
        cause = rp_follow_up_cause(cause);
    }
    rp_strike_spread(world, payload, payload->blows, centre, 0);
}

rp_payload *rp_payload_create(rp_world *world, const rp_step *step, const rp_strike *strike) {
    rp_payload *payload = take_payload(world, strike);
    payload->striker = strike->keeps_striker ? share_keepsake(world, step->actor) : NULL;
    uint32_t cause = step->cause;
    for (rp_blow *blow = payload->blows; strike != NULL; blow++, strike = strike->then) {
        *blow = rp_blow_of(step, strike);
        blow->pilot = world->pilots[rp_actor_slot(step->actor->id)];
        blow->striker_at_launch = payload->striker != NULL ? payload->striker->state : NULL;
        blow->cause = cause;
        cause = rp_follow_up_cause(cause);
    }
    return payload;
}

void rp_payload_destroy(rp_world *world, rp_payload *payload) {
    rp_keepsake_drop(world, &payload->striker);
    rp_pool_give_back(&world->hits->pool, payload);
}
