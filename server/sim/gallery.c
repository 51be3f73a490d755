#include "sim/gallery.h"

#include "sim/slot_set.h"
#include "sim/splice.h"

#include <stdlib.h>

enum { TAPE_BYTES = 4 << 20 };

static bool has_team_secrets(const rp_game *game) {
    const rp_rules *rules = &game->rules;
    bool has_some = false;
    for (uint32_t index = 0; index < rules->tag_count; index++) {
        has_some |= rules->tags[index].visibility == RP_SEEN_BY_TEAM;
    }
    for (uint32_t index = 0; index < rules->attribute_count; index++) {
        has_some |= rules->attributes[index].visibility == RP_SEEN_BY_TEAM;
    }
    for (uint32_t index = 0; index < rules->effect_count; index++) {
        has_some |= rules->effects[index].visibility == RP_SEEN_BY_TEAM;
    }
    for (uint32_t index = 0; index < rules->ability_count; index++) {
        has_some |= rules->abilities[index].visibility == RP_SEEN_BY_TEAM;
    }
    return has_some;
}

void rp_gallery_create(rp_gallery *gallery, const rp_wire *wire, rp_pool *pool,
                       float view_distance) {
    size_t ring_slots = (size_t)RP_SNAPSHOT_RING * wire->slot_count;
    uint32_t words = rp_set_words(wire->slot_count);
    *gallery = (rp_gallery){
        .wire = wire,
        .pool = pool,
        .has_team_secrets = has_team_secrets(wire->game),
        .view_distance = view_distance,
        .portraits = RP_ARENA_NEW(&pool->arena, rp_portrait, ring_slots),
        .landmarks = RP_ARENA_NEW(&pool->arena, rp_landmark, wire->slot_count),
        .occupied = RP_ARENA_NEW(&pool->arena, uint64_t, words),
        .arrived = RP_ARENA_NEW(&pool->arena, uint64_t, words),
        .regarded = RP_ARENA_NEW(&pool->arena, uint64_t, words),
        .atlas = RP_ARENA_NEW(&pool->arena, rp_atlas_page, words),
        .scan = rp_fastest_page_scan(),
        .deltas = RP_ARENA_NEW(&pool->arena, rp_delta, RP_AUDIENCE_COUNT * ring_slots),
        .encoded = rp_allocate(RP_AUDIENCE_COUNT * ring_slots, sizeof(rp_billed_delta)),
        .tape = rp_writer_on(rp_allocate(TAPE_BYTES + RP_SPLICE_READ_BYTES, 1), TAPE_BYTES),
    };
    RP_LIST_RESERVE(gallery->draft, RP_MAX_FACTS);
}

void rp_gallery_release(rp_gallery *gallery) {
    free(gallery->draft.items);
    free(gallery->encoded);
    free(gallery->tape.bytes);
}

rp_portrait *rp_gallery_row(const rp_gallery *gallery, uint32_t number) {
    return gallery->portraits + (size_t)(number % RP_SNAPSHOT_RING) * gallery->wire->slot_count;
}

// The feeds have entered each delta as a whole, under the records.
void rp_gallery_settle(rp_gallery *gallery) {
    uint64_t totals[RP_COUNT_OF(gallery->encoded->bill.bits)] = {0};
    for (uint32_t index = 0; index < gallery->encoded_count; index++) {
        const rp_billed_delta *billed = &gallery->encoded[index];
        for (uint32_t kind = 0; kind < RP_COUNT_OF(totals); kind++) {
            totals[kind] += (uint64_t)billed->delta->uses * billed->bill.bits[kind];
        }
        *billed->delta = (rp_delta){0};
    }
    for (uint32_t kind = 0; kind < RP_COUNT_OF(totals); kind++) {
        gallery->ledger.bits[RP_FIRST_ENTITY_FIELD + kind] += totals[kind];
        gallery->ledger.bits[RP_FIELD_RECORDS] -= totals[kind];
    }
    gallery->encoded_count = 0;
    gallery->tape_number++;
    gallery->tape = rp_writer_on(gallery->tape.bytes, TAPE_BYTES);
}

static void clear_row(rp_gallery *gallery) {
    rp_portrait *row = rp_gallery_row(gallery, gallery->number);
    for (uint32_t slot = 0; slot < gallery->row_lengths[gallery->number % RP_SNAPSHOT_RING];
         slot++) {
        rp_facts_drop(gallery->pool, row[slot].facts[RP_FOR_ALL]);
        rp_facts_drop(gallery->pool, row[slot].facts[RP_FOR_ALLIES]);
        row[slot] = (rp_portrait){0};
    }
}

static uint16_t regard_of(const rp_gallery *gallery, rp_actor_id actor) {
    uint32_t slot = rp_actor_slot(actor);
    return actor != 0 && slot < gallery->wire->slot_count ? (uint16_t)(slot + 1) : 0;
}

static void find_regards(const rp_gallery *gallery, rp_portrait *portrait) {
    const rp_facts *facts = portrait->facts[RP_FOR_ALL];
    const rp_fact *line = rp_facts_find(facts, RP_FACT_LINE, 0);
    const rp_fact *manner = rp_facts_find(facts, RP_FACT_MANNER, 0);
    portrait->regards[RP_REGARD_LISTENER] = line != NULL ? regard_of(gallery, line->values[2]) : 0;
    portrait->regards[RP_REGARD_GAZE] = manner != NULL ? regard_of(gallery, manner->values[1]) : 0;
}

static inline void note_regards(rp_gallery *gallery, rp_portrait *portrait,
                                const rp_portrait *last) {
    if (last->facts[RP_FOR_ALL] == portrait->facts[RP_FOR_ALL]) {
        memcpy(portrait->regards, last->regards, sizeof last->regards);
    } else {
        find_regards(gallery, portrait);
    }
    for (uint32_t regard = 0; regard < RP_REGARD_COUNT; regard++) {
        if (portrait->regards[regard] != 0) {
            rp_set_add(gallery->regarded, portrait->regards[regard] - 1U);
            gallery->has_regards = true;
        }
    }
}

static inline void hang(rp_gallery *gallery, rp_portrait *portrait, const rp_portrait *last,
                        rp_vec3 position, uint16_t team) {
    uint32_t slot = rp_actor_slot(portrait->id);
    bool is_still = last->id == portrait->id &&
                    last->facts[RP_FOR_ALL] == portrait->facts[RP_FOR_ALL] &&
                    memcmp(&last->placement, &portrait->placement, sizeof(rp_placement)) == 0;
    portrait->changed_in = is_still ? last->changed_in : gallery->number;
    uint32_t since = gallery->landmarks[slot].since;
    if (gallery->landmarks[slot].id != portrait->id) {
        since = gallery->number;
        rp_set_add(gallery->arrived, slot);
    }
    gallery->landmarks[slot] =
        (rp_landmark){.position = position,
                      .id = portrait->id,
                      .since = since,
                      .confiding_team = gallery->has_team_secrets ? team : 0,
                      .still_for = (uint16_t)rp_min_u32(gallery->number - portrait->changed_in,
                                                        RP_SNAPSHOT_RING)};
    rp_atlas_put(gallery->atlas, slot, position);
    rp_set_add(gallery->occupied, slot);
    note_regards(gallery, portrait, last);
}

static void portray(rp_gallery *gallery, const rp_stage *stage, rp_actor *actor, uint32_t player) {
    static const rp_visibility visibilities[] = {RP_SEEN_BY_ALL, RP_SEEN_BY_TEAM};
    uint32_t slot = rp_actor_slot(actor->id);
    const rp_portrait *last = &rp_gallery_row(gallery, gallery->number - 1)[slot];
    rp_portrait *portrait = &rp_gallery_row(gallery, gallery->number)[slot];
    const rp_body *body = rp_body_of(actor->state);
    *portrait = (rp_portrait){.id = actor->id,
                              .placement = rp_placement_of(gallery->wire->game, actor->state)};
    for (uint32_t audience = 0; audience <= gallery->has_team_secrets; audience++) {
        if (actor->has_news || last->id != actor->id) {
            rp_facts_gather(&gallery->draft, stage, actor->state, player, visibilities[audience]);
            portrait->facts[audience] =
                rp_facts_finish(gallery->pool, &gallery->draft, last->facts[audience]);
        } else {
            portrait->facts[audience] = rp_facts_share(last->facts[audience]);
        }
    }
    actor->has_news = false;
    hang(gallery, portrait, last, body->motion.position, body->team);
}

void rp_gallery_begin(rp_gallery *gallery, uint32_t number, uint32_t slot_count) {
    size_t set_bytes = rp_set_words(gallery->wire->slot_count) * sizeof(uint64_t);
    memset(gallery->occupied, 0, set_bytes);
    memset(gallery->arrived, 0, set_bytes);
    memset(gallery->regarded, 0, set_bytes);
    gallery->has_regards = false;
    gallery->number = number;
    clear_row(gallery);
    gallery->row_lengths[gallery->number % RP_SNAPSHOT_RING] = slot_count;
    rp_gallery_settle(gallery);
}

void rp_gallery_add(rp_gallery *gallery, rp_actor_id id, rp_placement placement,
                    const rp_fact_draft *facts) {
    const rp_portrait *last = &rp_gallery_row(gallery, gallery->number - 1)[rp_actor_slot(id)];
    rp_portrait *portrait = &rp_gallery_row(gallery, gallery->number)[rp_actor_slot(id)];
    *portrait =
        (rp_portrait){.id = id,
                      .placement = placement,
                      .facts = {rp_facts_finish(gallery->pool, facts, last->facts[RP_FOR_ALL])}};
    hang(gallery, portrait, last, rp_spot_position(placement.spot), 0);
}

void rp_gallery_capture(rp_gallery *gallery, rp_world *world, const uint32_t *players) {
    rp_stage *stage = &world->stage;
    rp_gallery_begin(gallery, stage->tick / gallery->wire->interval, stage->actor_count);
    for (uint32_t slot = 0; slot < stage->actor_count; slot++) {
        if (stage->actors[slot].state != NULL) {
            portray(gallery, stage, &stage->actors[slot], players[slot]);
        }
    }
}

void rp_gallery_make_room(rp_gallery *gallery) {
    if (rp_writer_size(&gallery->tape) > TAPE_BYTES / 2) {
        rp_gallery_settle(gallery);
    }
}

// A replay may leave rows out, which then hold somebody else or nobody.
static rp_baselines baselines_of(const rp_gallery *gallery, rp_actor_id actor, uint32_t age,
                                 uint32_t audience) {
    rp_baselines baselines;
    baselines.age = age;
    baselines.count = 0;
    for (uint32_t back = age; back >= rp_least_age_for(age); back--) {
        const rp_portrait *portrait =
            &rp_gallery_row(gallery, gallery->number - back)[rp_actor_slot(actor)];
        if (portrait->id == actor) {
            baselines.placements[baselines.count] = &portrait->placement;
            baselines.facts[baselines.count++] = portrait->facts[audience];
        }
    }
    return baselines;
}

rp_delta *rp_gallery_encode(rp_gallery *gallery, rp_delta *delta, uint32_t slot, uint32_t age,
                            uint32_t audience) {
    const rp_portrait *portrait = &rp_gallery_row(gallery, gallery->number)[slot];
    rp_entity entity = {portrait->id, portrait->placement, portrait->facts[audience]};
    rp_baselines baselines = baselines_of(gallery, entity.id, age, audience);
    rp_fact_frame frame = {gallery->wire->game, gallery->number * gallery->wire->interval};
    uint32_t start = gallery->tape.bit_count;
    rp_entity_bill bill = rp_entity_write(&gallery->tape, &frame, &baselines, &entity);
    if (gallery->tape.overran) {
        return NULL;
    }
    *delta = (rp_delta){.start = start, .bit_count = gallery->tape.bit_count - start};
    gallery->encoded[gallery->encoded_count++] = (rp_billed_delta){delta, bill};
    return delta;
}
