#include "sim/interest.h"

#include "net/snapshot.h"
#include "sim/slot_set.h"

// Priorities are sorted into ranks by their leading bits, which takes one pass and no memory.
enum { RANK_COUNT = 256, RANK_SHIFT = 20, UNCHANGED_BITS = 2 };

static const float lowest_priority = 0x1p-12F;
static const float half_priority_metres = 20;

// Its three arrays are one block.
rp_interest rp_interest_create(rp_pool *pool, uint32_t slot_count) {
    uint32_t words = rp_set_words(slot_count);
    size_t set_words = (1 + RP_SNAPSHOT_RING) * words;
    uint64_t *block =
        rp_pool_take_zeroed(pool, set_words * sizeof(uint64_t) + slot_count * sizeof(rp_watch));
    return (rp_interest){.words = words,
                         .known = block,
                         .included = block + words,
                         .watches = (rp_watch *)(block + set_words)};
}

void rp_interest_release(rp_interest *interest, rp_pool *pool) {
    rp_pool_give_back(pool, interest->known);
}

static uint64_t *included_in(const rp_interest *interest, uint32_t number) {
    return interest->included + number % RP_SNAPSHOT_RING * interest->words;
}

// A player who changes team is another audience, for whom the old baselines are wrong.
static void change_team(rp_interest *interest, const rp_gallery *gallery, uint32_t team) {
    interest->team = team;
    for (uint32_t slot = 0; slot < gallery->wire->slot_count; slot++) {
        interest->watches[slot].baseline = 0;
        interest->watches[slot].since = gallery->number;
    }
}

static rp_actor_id seen_in(const rp_gallery *gallery, const rp_viewpoint *viewpoint,
                           const rp_landmark *landmark, const rp_watch *watch) {
    rp_vec3 offset = rp_vec3_subtract(landmark->position, viewpoint->position);
    float limit = gallery->view_distance * (watch->id == landmark->id ? RP_VIEW_STICKINESS : 1);
    bool is_seen = rp_vec3_dot(offset, offset) <= limit * limit && landmark->id != viewpoint->body;
    return is_seen ? landmark->id : 0;
}

// 0 if there is no baseline.
static uint32_t baseline_age(const rp_interest *interest, uint32_t assumed, uint32_t slot,
                             uint32_t number) {
    const rp_watch *watch = &interest->watches[slot];
    if (assumed != 0 && assumed >= watch->since &&
        (included_in(interest, assumed)[slot / 64] >> (slot % 64) & 1) != 0) {
        return number - assumed;
    }
    uint32_t age = number - watch->baseline;
    return watch->baseline != 0 && age <= RP_MAX_BASELINE_AGE ? age : 0;
}

// False if there is nothing to say of the slot.
static bool consider(rp_interest *interest, rp_gallery *gallery, const rp_viewpoint *viewpoint,
                     uint32_t slot, rp_candidate *candidate) {
    const rp_landmark *landmark = &gallery->landmarks[slot];
    rp_watch *watch = &interest->watches[slot];
    rp_actor_id seen = seen_in(gallery, viewpoint, landmark, watch);
    if (seen != watch->id) {
        *watch = (rp_watch){.id = seen, .since = gallery->number};
        rp_set_add(interest->known, slot);
    }
    if (seen == 0) {
        *candidate = (rp_candidate){NULL, (uint16_t)slot, RP_AGE_GONE};
        return (interest->known[slot / 64] >> (slot % 64) & 1) != 0;
    }
    uint32_t age = baseline_age(interest, viewpoint->assumed, slot, gallery->number);
    uint32_t audience = rp_are_allies(landmark->confiding_team, viewpoint->team);
    *candidate = (rp_candidate){rp_gallery_delta(gallery, slot, age, audience), (uint16_t)slot,
                                (uint16_t)age};
    return candidate->delta != NULL;
}

uint32_t rp_interest_survey(rp_interest *interest, rp_gallery *gallery,
                            const rp_viewpoint *viewpoint, rp_candidate *candidates) {
    if (viewpoint->team != interest->team) {
        change_team(interest, gallery, viewpoint->team);
    }
    rp_gallery_make_room(gallery);
    uint32_t count = 0;
    for (uint32_t word = 0; word < interest->words; word++) {
        uint64_t bits = rp_grid_near(&gallery->grid, viewpoint->position, word);
        for (bits |= interest->known[word]; bits != 0;) {
            count +=
                consider(interest, gallery, viewpoint, rp_set_pop(&bits, word), &candidates[count]);
        }
    }
    return count;
}

static uint32_t delta_bits(const rp_candidate *candidate) {
    return candidate->delta != NULL ? candidate->delta->bit_count : 0;
}

static bool fits_whole(const rp_shortlist *shortlist) {
    uint32_t bits = 0;
    uint32_t next_slot = 0;
    for (uint32_t index = 0; index < shortlist->count && bits <= shortlist->budget_bits; index++) {
        const rp_candidate *candidate = &shortlist->candidates[index];
        bits +=
            rp_record_bits(candidate->slot - next_slot, candidate->age == shortlist->usual_age) +
            delta_bits(candidate);
        next_slot = candidate->slot + 1U;
    }
    return bits <= shortlist->budget_bits;
}

static float urgency_of(const rp_gallery *gallery, const rp_candidate *candidate,
                        rp_vec3 position) {
    if (candidate->delta == NULL) {
        return 1;
    }
    float distance = rp_vec3_distance(gallery->landmarks[candidate->slot].position, position);
    float nearness = half_priority_metres / (half_priority_metres + distance);
    return candidate->delta->bit_count > UNCHANGED_BITS ? nearness : nearness / 8;
}

static uint32_t rank_of(const rp_interest *interest, const rp_candidate *candidate) {
    float priority = rp_max(interest->watches[candidate->slot].priority, lowest_priority);
    uint32_t rank = (rp_float_to_bits(priority) - rp_float_to_bits(lowest_priority)) >> RANK_SHIFT;
    return rp_min_u32(rank, RANK_COUNT - 1);
}

// The gaps between the chosen are not known yet. They add up to at most the slots, so this much
// for each covers them all once the budget has been cut by `spare_bits`.
static uint32_t cost_of(const rp_shortlist *shortlist, const rp_candidate *candidate) {
    uint32_t bits = rp_record_bits(12, candidate->age == shortlist->usual_age);
    return rp_min_u32(bits + delta_bits(candidate), shortlist->budget_bits);
}

static uint32_t spare_bits(const rp_gallery *gallery) {
    return gallery->wire->slot_count / 6;
}

static void keep_most_urgent(rp_interest *interest, const rp_gallery *gallery,
                             rp_shortlist *shortlist) {
    shortlist->budget_bits -= rp_min_u32(spare_bits(gallery), shortlist->budget_bits / 2);
    uint32_t bits_by_rank[RANK_COUNT] = {0};
    for (uint32_t index = 0; index < shortlist->count; index++) {
        const rp_candidate *candidate = &shortlist->candidates[index];
        interest->watches[candidate->slot].priority +=
            urgency_of(gallery, candidate, shortlist->position);
        bits_by_rank[rank_of(interest, candidate)] += cost_of(shortlist, candidate);
    }
    uint32_t room = shortlist->budget_bits;
    uint32_t last_rank = RANK_COUNT - 1;
    for (; last_rank > 0 && bits_by_rank[last_rank] <= room; last_rank--) {
        room -= bits_by_rank[last_rank];
    }
    uint32_t kept = 0;
    for (uint32_t index = 0; index < shortlist->count; index++) {
        rp_candidate candidate = shortlist->candidates[index];
        uint32_t rank = rank_of(interest, &candidate);
        bool takes_room = rank == last_rank && cost_of(shortlist, &candidate) <= room;
        if (rank > last_rank || takes_room) {
            room -= takes_room ? cost_of(shortlist, &candidate) : 0;
            interest->watches[candidate.slot].priority = 0;
            shortlist->candidates[kept++] = candidate;
        }
    }
    shortlist->count = kept;
}

void rp_interest_write(rp_interest *interest, const rp_gallery *gallery, rp_shortlist *shortlist,
                       rp_writer *writer) {
    if (!fits_whole(shortlist)) {
        keep_most_urgent(interest, gallery, shortlist);
    }
    uint64_t *included = included_in(interest, gallery->number);
    memset(included, 0, interest->words * sizeof(uint64_t));
    rp_record_cursor cursor = {.usual_age = shortlist->usual_age};
    // A copy whose address does not escape stays in registers.
    rp_writer own_writer = *writer;
    for (uint32_t index = 0; index < shortlist->count; index++) {
        const rp_candidate *candidate = &shortlist->candidates[index];
        rp_write_record(&own_writer, &cursor, candidate->slot, candidate->age);
        if (candidate->delta != NULL) {
            rp_gallery_write(gallery, candidate->delta, &own_writer);
        }
        rp_set_add(included, candidate->slot);
    }
    *writer = own_writer;
    rp_write_end_of_records(writer);
}

void rp_interest_acknowledge(rp_interest *interest, uint32_t number) {
    const uint64_t *included = included_in(interest, number);
    for (uint32_t word = 0; word < interest->words; word++) {
        for (uint64_t bits = included[word]; bits != 0;) {
            uint32_t slot = rp_set_pop(&bits, word);
            rp_watch *watch = &interest->watches[slot];
            if (number >= watch->since && watch->id != 0) {
                watch->baseline = number;
            } else if (number >= watch->since) {
                rp_set_remove(interest->known, slot);
            }
        }
    }
}
