#include "sim/interest.h"

#include "net/snapshot.h"
#include "sim/slot_set.h"

// Priorities are sorted into ranks by their leading bits, so that counting them is enough.
enum { RANK_COUNT = 256, RANK_SHIFT = 20 };

// A record of a change is seldom shorter. After so many that did not fit, the packet is full.
enum { SHORT_CHANGE_BITS = 16, MOST_MISFITS = 8 };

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

static void take_acknowledgement(rp_interest *interest) {
    uint32_t number = interest->acknowledged;
    if (number == 0) {
        return;
    }
    interest->acknowledged = 0;
    const uint64_t *included = included_in(interest, number);
    rp_watch *watches = interest->watches;
    for (uint32_t word = 0; word < interest->words; word++) {
        for (uint64_t bits = included[word]; bits != 0;) {
            uint32_t slot = rp_set_pop(&bits, word);
            rp_watch *watch = &watches[slot];
            if (number >= watch->since && watch->id != 0) {
                watch->baseline = number;
            } else if (number >= watch->since) {
                rp_set_remove(interest->known, slot);
            }
        }
    }
}

// A player who changes team is another audience, for whom the old baselines are wrong.
static void change_team(rp_interest *interest, const rp_gallery *gallery, uint32_t team) {
    interest->team = team;
    for (uint32_t slot = 0; slot < gallery->wire->slot_count; slot++) {
        interest->watches[slot].baseline = 0;
        interest->watches[slot].since = gallery->number;
    }
}

static rp_actor_id seen_in(const rp_viewpoint *viewpoint, const rp_landmark *landmark,
                           const rp_watch *watch) {
    rp_vec3 offset = rp_vec3_subtract(landmark->position, viewpoint->position);
    float limit = viewpoint->reach * (watch->id == landmark->id ? RP_VIEW_STICKINESS : 1);
    bool is_seen = rp_vec3_dot(offset, offset) <= limit * limit && landmark->id != viewpoint->body;
    return is_seen ? landmark->id : 0;
}

// What a survey needs for each of 64 slots, copied so that it can stay in registers.
typedef struct {
    rp_viewpoint viewpoint;
    uint32_t number; // of the snapshot
    const rp_landmark *landmarks;
    rp_watch *watches;
    uint64_t known;
    uint64_t assumed; // the slots that were in the viewpoint's assumed snapshot
} survey;

// 0 if there is no baseline.
static uint32_t baseline_age(const survey *self, const rp_watch *watch, uint64_t bit) {
    if ((self->assumed & bit) != 0 && self->viewpoint.assumed >= watch->since) {
        return self->number - self->viewpoint.assumed;
    }
    uint32_t age = self->number - watch->baseline;
    return watch->baseline != 0 && age <= RP_MAX_BASELINE_AGE ? age : 0;
}

// False if there is nothing to say of the slot.
static bool consider(survey *self, uint32_t slot, rp_candidate *candidate) {
    const rp_landmark *landmark = &self->landmarks[slot];
    rp_watch *watch = &self->watches[slot];
    uint64_t bit = UINT64_C(1) << slot % 64;
    rp_actor_id seen = seen_in(&self->viewpoint, landmark, watch);
    if (seen != watch->id) {
        *watch = (rp_watch){.id = seen, .since = self->number};
        self->known |= bit;
    }
    if (seen == 0) {
        *candidate = (rp_candidate){.slot = (uint16_t)slot, .age = RP_AGE_GONE};
        return (self->known & bit) != 0;
    }
    uint32_t age = baseline_age(self, watch, bit);
    *candidate =
        (rp_candidate){.slot = (uint16_t)slot,
                       .age = (uint8_t)age,
                       .audience = rp_are_allies(landmark->confiding_team, self->viewpoint.team),
                       .has_changed = age == 0 || age > landmark->still_for};
    return true;
}

static uint64_t slots_in_reach(const rp_gallery *gallery, const rp_viewpoint *viewpoint,
                               uint32_t word) {
    if (viewpoint->reach <= gallery->view_distance) {
        return rp_grid_near(&gallery->grid, viewpoint->position, word);
    }
    uint32_t count = gallery->wire->slot_count - 64 * word;
    return count < 64 ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
}

uint32_t rp_interest_survey(rp_interest *interest, rp_gallery *gallery,
                            const rp_viewpoint *viewpoint, rp_candidate *candidates) {
    take_acknowledgement(interest);
    if (viewpoint->team != interest->team) {
        change_team(interest, gallery, viewpoint->team);
    }
    rp_gallery_make_room(gallery);
    survey self = {.viewpoint = *viewpoint,
                   .number = gallery->number,
                   .landmarks = gallery->landmarks,
                   .watches = interest->watches};
    uint32_t count = 0;
    for (uint32_t word = 0; word < interest->words; word++) {
        self.known = interest->known[word];
        self.assumed =
            viewpoint->assumed != 0 ? included_in(interest, viewpoint->assumed)[word] : 0;
        for (uint64_t bits = slots_in_reach(gallery, viewpoint, word) | self.known; bits != 0;) {
            count += consider(&self, rp_set_pop(&bits, word), &candidates[count]);
        }
        interest->known[word] = self.known;
    }
    return count;
}

// NULL if the gallery has no room for it.
static inline const rp_delta *delta_of(rp_gallery *gallery, const rp_candidate *candidate) {
    static const rp_delta nothing;
    return candidate->age == RP_AGE_GONE
               ? &nothing
               : rp_gallery_delta(gallery, candidate->slot, candidate->age, candidate->audience);
}

// Encoding is the dear part, so this is known without it.
static bool has_too_many_changes(const rp_shortlist *shortlist) {
    uint32_t most = shortlist->budget_bits / SHORT_CHANGE_BITS;
    uint32_t changes = 0;
    for (uint32_t index = 0; index < shortlist->count && shortlist->count > most; index++) {
        changes += shortlist->candidates[index].has_changed;
    }
    return changes > most;
}

// False, with the writer as it was, unless they are sure to fit in so many bits.
static bool write_records(rp_gallery *gallery, const rp_shortlist *shortlist, uint32_t budget_bits,
                          rp_writer *writer) {
    // A copy whose address does not escape stays in registers.
    rp_writer own_writer = *writer;
    rp_record_cursor cursor = {.usual_age = shortlist->usual_age};
    uint32_t bits = 0;
    const rp_candidate *end = shortlist->candidates + shortlist->count;
    for (const rp_candidate *candidate = shortlist->candidates; candidate != end; candidate++) {
        const rp_delta *delta = delta_of(gallery, candidate);
        if (delta == NULL) {
            return false;
        }
        uint32_t head_bits =
            rp_record_bits(candidate->slot - cursor.next_slot, candidate->age == cursor.usual_age);
        bits += head_bits + delta->bit_count;
        if (bits > budget_bits) {
            return false;
        }
        // Nearly every record is one set bit and a short delta.
        if (head_bits == 1 && delta->bit_count < RP_MAX_BITS_AT_ONCE) {
            rp_write_bits(&own_writer, delta->bits << 1 | 1, delta->bit_count + 1);
            cursor.next_slot++;
        } else {
            rp_write_record(&own_writer, &cursor, candidate->slot, candidate->age);
            rp_gallery_write(gallery, delta, &own_writer);
        }
    }
    *writer = own_writer;
    return true;
}

static float urgency_of(const rp_gallery *gallery, const rp_candidate *candidate,
                        rp_vec3 position) {
    if (candidate->age == RP_AGE_GONE) {
        return 1;
    }
    float distance = rp_vec3_distance(gallery->landmarks[candidate->slot].position, position);
    float nearness = half_priority_metres / (half_priority_metres + distance);
    return candidate->has_changed ? nearness : nearness / 8;
}

static uint32_t rank_of(const rp_interest *interest, const rp_candidate *candidate) {
    float priority = rp_max(interest->watches[candidate->slot].priority, lowest_priority);
    uint32_t rank = (rp_float_to_bits(priority) - rp_float_to_bits(lowest_priority)) >> RANK_SHIFT;
    return rp_min_u32(rank, RANK_COUNT - 1);
}

// The gaps between the chosen are not known yet. They add up to at most the slots, so this much
// for each covers them all once the budget has been cut by `spare_bits`.
static uint32_t cost_of(const rp_shortlist *shortlist, const rp_candidate *candidate,
                        const rp_delta *delta) {
    uint32_t bits = rp_record_bits(12, candidate->age == shortlist->usual_age);
    return rp_min_u32(bits + delta->bit_count, shortlist->budget_bits);
}

static uint32_t spare_bits(const rp_gallery *gallery) {
    return gallery->wire->slot_count / 6;
}

// Adds to each priority, and fills in the order, from the highest.
static void sort_by_priority(rp_interest *interest, const rp_gallery *gallery,
                             const rp_shortlist *shortlist) {
    uint32_t ends[RANK_COUNT] = {0};
    for (uint32_t index = 0; index < shortlist->count; index++) {
        rp_candidate *candidate = &shortlist->candidates[index];
        interest->watches[candidate->slot].priority +=
            urgency_of(gallery, candidate, shortlist->position);
        candidate->rank = (uint8_t)rank_of(interest, candidate);
        ends[candidate->rank]++;
    }
    for (uint32_t rank = RANK_COUNT - 1; rank > 0; rank--) {
        ends[rank - 1] += ends[rank];
    }
    for (uint32_t index = shortlist->count; index-- > 0;) {
        shortlist->order[--ends[shortlist->candidates[index].rank]] = (uint16_t)index;
    }
}

static void keep_most_urgent(rp_interest *interest, rp_gallery *gallery, rp_shortlist *shortlist) {
    shortlist->budget_bits -= rp_min_u32(spare_bits(gallery), shortlist->budget_bits / 2);
    sort_by_priority(interest, gallery, shortlist);
    uint32_t room = shortlist->budget_bits;
    for (uint32_t place = 0, misfits = 0; place < shortlist->count && misfits < MOST_MISFITS;
         place++) {
        rp_candidate *candidate = &shortlist->candidates[shortlist->order[place]];
        const rp_delta *delta = delta_of(gallery, candidate);
        uint32_t cost = delta != NULL ? cost_of(shortlist, candidate, delta) : UINT32_MAX;
        candidate->is_chosen = cost <= room;
        room -= candidate->is_chosen ? cost : 0;
        misfits += !candidate->is_chosen;
    }
    uint32_t kept = 0;
    for (uint32_t index = 0; index < shortlist->count; index++) {
        if (shortlist->candidates[index].is_chosen) {
            interest->watches[shortlist->candidates[index].slot].priority = 0;
            shortlist->candidates[kept++] = shortlist->candidates[index];
        }
    }
    shortlist->count = kept;
}

// The candidates are in the order of their slots.
static void note_included(rp_interest *interest, const rp_shortlist *shortlist, uint32_t number) {
    uint64_t *included = included_in(interest, number);
    const rp_candidate *next = shortlist->candidates;
    const rp_candidate *end = next + shortlist->count;
    for (uint32_t word = 0; word < interest->words; word++) {
        uint64_t bits = 0;
        for (; next != end && next->slot / 64 == word; next++) {
            bits |= UINT64_C(1) << next->slot % 64;
        }
        included[word] = bits;
    }
}

void rp_interest_write(rp_interest *interest, rp_gallery *gallery, rp_shortlist *shortlist,
                       rp_writer *writer) {
    if (has_too_many_changes(shortlist) ||
        !write_records(gallery, shortlist, shortlist->budget_bits, writer)) {
        keep_most_urgent(interest, gallery, shortlist);
        write_records(gallery, shortlist, UINT32_MAX, writer);
    }
    rp_write_end_of_records(writer);
    note_included(interest, shortlist, gallery->number);
}

// It waits for the next survey, which brings the same watches into the cache.
void rp_interest_acknowledge(rp_interest *interest, uint32_t number) {
    take_acknowledgement(interest);
    interest->acknowledged = number;
}
