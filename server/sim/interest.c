#include "sim/interest.h"

#include "net/snapshot.h"
#include "sim/splice.h"

// Priorities are sorted into ranks by their leading bits, so that counting them is enough.
enum { RANK_COUNT = 256, RANK_SHIFT = 20 };

// A record of a change is seldom shorter. After so many that did not fit, the packet is full.
enum { SHORT_CHANGE_BITS = 12, MOST_MISFITS = 8 };

static const float lowest_priority = 0x1p-12F;
static const float half_priority_metres = 20;

_Static_assert(RP_SNAPSHOT_RING <= 32, "a word has a bit for each snapshot of the ring");

static rp_coverage *coverage_of(const rp_interest *interest, uint32_t number) {
    return interest->coverage + number % RP_SNAPSHOT_RING * interest->words;
}

static uint32_t ring_bit(uint32_t number) {
    return 1U << number % RP_SNAPSHOT_RING;
}

static uint32_t words_in_use(const rp_gallery *gallery) {
    return rp_set_words(gallery->row_lengths[gallery->number % RP_SNAPSHOT_RING]);
}

// Gives it three empty arrays, which are one block.
static void lay_out(rp_interest *interest, uint32_t words) {
    const size_t word_bytes =
        sizeof(rp_outlook) + RP_SNAPSHOT_RING * sizeof(rp_coverage) + 64 * sizeof(float);
    interest->words = rp_min_u32(words, rp_set_words(interest->gallery->wire->slot_count));
    interest->outlook = rp_pool_take_zeroed(interest->gallery->pool, interest->words * word_bytes);
    interest->coverage = (rp_coverage *)(interest->outlook + interest->words);
    interest->priorities = (float *)(interest->coverage + RP_SNAPSHOT_RING * interest->words);
}

rp_interest rp_interest_create(const rp_gallery *gallery) {
    rp_interest interest = {.gallery = gallery};
    lay_out(&interest, rp_max_u32(rp_set_words(gallery->usual_slot_count), words_in_use(gallery)));
    return interest;
}

void rp_interest_release(rp_interest *interest, rp_pool *pool) {
    rp_pool_give_back(pool, interest->outlook);
}

static void widen(rp_interest *interest) {
    rp_interest old = *interest;
    lay_out(interest, rp_max_u32(2 * old.words, words_in_use(interest->gallery)));
    memcpy(interest->outlook, old.outlook, old.words * sizeof(rp_outlook));
    memcpy(interest->priorities, old.priorities, 64 * old.words * sizeof(float));
    for (uint32_t number = 0; number < RP_SNAPSHOT_RING; number++) {
        memcpy(coverage_of(interest, number), coverage_of(&old, number),
               old.words * sizeof(rp_coverage));
    }
    rp_interest_release(&old, interest->gallery->pool);
}

void rp_interest_prefetch(const rp_interest *interest, uint32_t usual_age) {
    const uint32_t most_words = 32;
    const uint32_t most_age = 8;
    uint32_t words = rp_min_u32(interest->words, most_words);
    rp_prefetch(interest->outlook, words * sizeof(rp_outlook));
    for (uint32_t age = 0; age <= rp_min_u32(usual_age, most_age); age++) {
        rp_prefetch(coverage_of(interest, interest->gallery->number - age),
                    words * sizeof(rp_coverage));
    }
}

// A client that is away has no surveys.
static void begin_snapshot(rp_interest *interest, uint32_t number) {
    for (uint32_t age = 0; age < rp_min_u32(number - interest->surveyed, RP_SNAPSHOT_RING); age++) {
        memset(coverage_of(interest, number - age), 0, interest->words * sizeof(rp_coverage));
        interest->acknowledged &= ~ring_bit(number - age);
    }
}

// Those of the slots that have gone to another actor since the last survey.
static uint64_t find_replaced(const rp_interest *interest, uint32_t word, uint64_t slots) {
    const rp_gallery *gallery = interest->gallery;
    if (interest->surveyed + 1 == gallery->number) {
        return slots & gallery->arrived[word];
    }
    uint64_t replaced = 0;
    while (slots != 0) {
        uint32_t slot = rp_set_pop(&slots, word);
        replaced |= (uint64_t)(gallery->landmarks[slot].since > interest->surveyed) << slot % 64;
    }
    return replaced;
}

// Those who are `familiar` may be a little further away than the others.
static uint64_t find_seen(const rp_gallery *gallery, const rp_viewpoint *viewpoint, uint32_t word,
                          uint64_t familiar) {
    uint64_t seen = gallery->occupied[word];
    if (viewpoint->body != 0 && rp_actor_slot(viewpoint->body) / 64 == word) {
        seen &= ~(UINT64_C(1) << rp_actor_slot(viewpoint->body) % 64);
    }
    if (seen == 0) {
        return 0;
    }
    const rp_atlas_page *page = &gallery->atlas[word];
    seen &= gallery->scan(page, viewpoint->position, viewpoint->reach * RP_VIEW_STICKINESS);
    if ((seen & ~familiar) != 0) {
        seen &= familiar | gallery->scan(page, viewpoint->position, viewpoint->reach);
    }
    return seen;
}

// A player who changes team is another audience, for whom the old baselines are wrong.
static void look_around(rp_interest *interest, const rp_viewpoint *viewpoint, uint32_t word) {
    rp_outlook *outlook = &interest->outlook[word];
    uint64_t familiar = outlook->seen & ~find_replaced(interest, word, outlook->seen);
    uint64_t seen = find_seen(interest->gallery, viewpoint, word, familiar);
    uint64_t changed = (seen | outlook->seen) & ~(seen & familiar);
    outlook->seen = seen;
    outlook->known |= seen;
    coverage_of(interest, interest->gallery->number)[word].changed =
        viewpoint->team == interest->team ? changed : UINT64_MAX;
    while (changed != 0) {
        interest->priorities[rp_set_pop(&changed, word)] = 0;
    }
}

static void set_ages(uint8_t ages[64], uint64_t slots, uint32_t age) {
    while (slots != 0) {
        ages[rp_set_pop(&slots, 0)] = (uint8_t)age;
    }
}

// Goes back through the snapshots that the client has, until each of a word's known slots has
// been in one, or has changed. That gives the ages of their baselines, or 0. A slot that is not
// seen is no longer known once the client has acknowledged that.
static void find_baselines(rp_interest *interest, uint32_t assumed, uint32_t word,
                           uint8_t ages[64]) {
    uint32_t number = interest->gallery->number;
    rp_outlook *outlook = &interest->outlook[word];
    uint64_t sought = outlook->known & ~coverage_of(interest, number)[word].changed;
    uint64_t lacking = outlook->seen;
    uint64_t always_included = UINT64_MAX;
    bool is_first = true;
    for (uint32_t age = 1; sought != 0 && age <= RP_MAX_BASELINE_AGE; age++) {
        const rp_coverage *coverage = &coverage_of(interest, number - age)[word];
        always_included &= coverage->included;
        uint64_t found = 0;
        if ((interest->acknowledged & ring_bit(number - age)) != 0) {
            found = sought & coverage->included;
            outlook->known &= outlook->seen | ~found;
        } else if (number - age == assumed && assumed != 0) {
            found = sought & always_included & outlook->seen;
        }
        if (found != 0 && is_first) {
            memset(ages, (int)age, 64);
            is_first = false;
        } else {
            set_ages(ages, found, age);
        }
        lacking &= ~found;
        sought &= ~(found | coverage->changed);
    }
    set_ages(ages, lacking, 0);
    set_ages(ages, outlook->known & ~outlook->seen, RP_AGE_GONE);
}

uint32_t rp_interest_survey(rp_interest *interest, rp_gallery *gallery,
                            const rp_viewpoint *viewpoint, rp_candidate *candidates) {
    if (interest->words < words_in_use(gallery)) {
        widen(interest);
    }
    begin_snapshot(interest, gallery->number);
    rp_gallery_make_room(gallery);
    const rp_landmark *landmarks = gallery->landmarks;
    uint32_t team = gallery->has_team_secrets ? viewpoint->team : 0;
    uint32_t count = 0;
    for (uint32_t word = 0; word < interest->words; word++) {
        uint8_t ages[64];
        look_around(interest, viewpoint, word);
        find_baselines(interest, viewpoint->assumed, word, ages);
        for (uint64_t bits = interest->outlook[word].known; bits != 0;) {
            uint32_t slot = rp_set_pop(&bits, word);
            candidates[count++] =
                (rp_candidate){.slot = (uint16_t)slot,
                               .age = ages[slot % 64],
                               .audience = team != 0 && landmarks[slot].confiding_team == team};
        }
    }
    interest->team = viewpoint->team;
    interest->surveyed = gallery->number;
    return count;
}

static bool has_changed(const rp_gallery *gallery, const rp_candidate *candidate) {
    return candidate->age != RP_AGE_GONE &&
           (candidate->age == 0 || candidate->age > gallery->landmarks[candidate->slot].still_for);
}

// 0 for one that has gone; UINT32_MAX if the gallery has no room for it.
static uint32_t delta_bits(rp_gallery *gallery, const rp_candidate *candidate) {
    if (candidate->age == RP_AGE_GONE) {
        return 0;
    }
    const rp_delta *delta =
        rp_gallery_delta(gallery, candidate->slot, candidate->age, candidate->audience);
    return delta != NULL ? delta->bit_count : UINT32_MAX;
}

// Encoding is the dear part, so this is known without it.
static bool has_too_many_changes(const rp_gallery *gallery, const rp_shortlist *shortlist) {
    uint32_t most = shortlist->budget_bits / SHORT_CHANGE_BITS;
    uint32_t changes = 0;
    for (uint32_t index = 0; index < shortlist->count && shortlist->count > most; index++) {
        changes += has_changed(gallery, &shortlist->candidates[index]);
    }
    return changes > most;
}

static uint32_t slot_and_age(const rp_candidate *candidate) {
    return candidate->slot | (uint32_t)candidate->age << 16;
}

static const rp_candidate *end_of_run(const rp_candidate *first, const rp_candidate *end) {
    const rp_candidate *next = first + 1;
    uint32_t wanted = slot_and_age(first) + 1;
    for (; next != end && slot_and_age(next) == wanted; wanted++) {
        next++;
    }
    return next;
}

// Deltas that follow each other on the tape are copied together. Returns the first candidate for
// which the gallery has no room, or else the end.
static inline const rp_candidate *write_deltas(rp_gallery *gallery, const rp_candidate *next,
                                               const rp_candidate *end, rp_writer *writer) {
    uint32_t from = 0;
    uint32_t until = 0;
    rp_delta *of_slot = rp_gallery_deltas(gallery, next->age) + next->slot * RP_AUDIENCE_COUNT;
    for (; next != end; next++, of_slot += RP_AUDIENCE_COUNT) {
        rp_delta *delta = of_slot + next->audience;
        if (delta->bit_count == 0 &&
            rp_gallery_encode(gallery, delta, next->slot, next->age, next->audience) == NULL) {
            break;
        }
        if (delta->start != until) {
            rp_gallery_write(gallery, from, until, writer);
            from = delta->start;
        }
        until = delta->start + delta->bit_count;
        delta->uses++;
    }
    rp_gallery_write(gallery, from, until, writer);
    return next;
}

static void take_back_uses(rp_gallery *gallery, const rp_candidate *next, const rp_candidate *end) {
    for (; next != end; next++) {
        if (next->age != RP_AGE_GONE) {
            rp_gallery_delta(gallery, next->slot, next->age, next->audience)->uses--;
        }
    }
}

static bool write_runs(rp_gallery *gallery, const rp_shortlist *shortlist, uint32_t budget_bits,
                       rp_writer *writer) {
    // A copy whose address does not escape stays in registers.
    rp_writer own_writer = *writer;
    rp_record_cursor cursor = {.usual_age = shortlist->usual_age};
    const rp_candidate *end = shortlist->candidates + shortlist->count;
    for (const rp_candidate *next = shortlist->candidates; next != end;) {
        const rp_candidate *run_end = end_of_run(next, end);
        rp_write_run(&own_writer, &cursor, next->slot, (uint32_t)(run_end - next), next->age);
        next =
            next->age == RP_AGE_GONE ? run_end : write_deltas(gallery, next, run_end, &own_writer);
        if (next != run_end || own_writer.bit_count - writer->bit_count > budget_bits) {
            take_back_uses(gallery, shortlist->candidates, next);
            return false;
        }
    }
    *writer = own_writer;
    return true;
}

// Each is a run of its own.
static bool write_singly(rp_gallery *gallery, const rp_shortlist *shortlist, uint32_t budget_bits,
                         rp_writer *writer) {
    rp_writer own_writer = *writer;
    rp_record_cursor cursor = {.usual_age = shortlist->usual_age};
    const uint8_t *tape = gallery->tape.bytes;
    const rp_candidate *end = shortlist->candidates + shortlist->count;
    const rp_candidate *next = shortlist->candidates;
    for (; next != end; next++) {
        rp_short_code head = {0};
        if (next->age == cursor.usual_age) {
            head = rp_code_lone_run(&cursor, next->slot);
        } else {
            rp_write_run(&own_writer, &cursor, next->slot, 1, next->age);
        }
        if (next->age == RP_AGE_GONE) {
            continue;
        }
        rp_delta *delta = rp_gallery_delta(gallery, next->slot, next->age, next->audience);
        if (delta == NULL) {
            break;
        }
        delta->uses++;
        rp_splice(&own_writer, head.bits, head.count,
                  (rp_bit_span){tape, delta->start, delta->bit_count});
    }
    if (next != end || own_writer.bit_count - writer->bit_count > budget_bits) {
        take_back_uses(gallery, shortlist->candidates, next);
        return false;
    }
    *writer = own_writer;
    return true;
}

// False, with the writer as it was, unless they fit in so many bits. Runs are worth seeking only
// where a client is sent a good part of the slots.
static bool write_records(rp_gallery *gallery, const rp_shortlist *shortlist, uint32_t budget_bits,
                          rp_writer *writer) {
    uint32_t count = shortlist->count;
    bool is_scattered = count > 0 && shortlist->candidates[count - 1].slot > 4 * count;
    return is_scattered ? write_singly(gallery, shortlist, budget_bits, writer)
                        : write_runs(gallery, shortlist, budget_bits, writer);
}

static float urgency_of(const rp_gallery *gallery, const rp_candidate *candidate,
                        rp_vec3 position) {
    if (candidate->age == RP_AGE_GONE) {
        return 1;
    }
    float distance = rp_vec3_distance(gallery->landmarks[candidate->slot].position, position);
    float nearness = half_priority_metres / (half_priority_metres + distance);
    return has_changed(gallery, candidate) ? nearness : nearness / 8;
}

static uint32_t rank_of(const rp_interest *interest, const rp_candidate *candidate) {
    float priority = rp_max(interest->priorities[candidate->slot], lowest_priority);
    uint32_t rank = (rp_float_to_bits(priority) - rp_float_to_bits(lowest_priority)) >> RANK_SHIFT;
    return rp_min_u32(rank, RANK_COUNT - 1);
}

// The most that one more slot adds to the head of a run.
static uint32_t lengthening_bits(bool has_usual_age) {
    return has_usual_age ? 4 : 2;
}

static bool would_lengthen_run(const rp_shortlist *shortlist, const rp_candidate *candidate) {
    return candidate != shortlist->candidates && candidate[-1].is_chosen &&
           slot_and_age(candidate - 1) + 1 == slot_and_age(candidate);
}

// The gaps between the chosen are not known yet. They add up to at most the slots, so this much
// for each covers them all once the budget has been cut by `spare_bits`.
static uint32_t cost_of(const rp_shortlist *shortlist, const rp_candidate *candidate,
                        uint32_t size) {
    bool has_usual_age = candidate->age == shortlist->usual_age;
    uint32_t bits = would_lengthen_run(shortlist, candidate) ? lengthening_bits(has_usual_age)
                                                             : rp_record_bits(10, has_usual_age);
    return rp_min_u32(bits + size, shortlist->budget_bits);
}

static uint32_t spare_bits(const rp_gallery *gallery) {
    return gallery->wire->slot_count / 5;
}

// Adds to each priority, and fills in the order, from the highest.
static void sort_by_priority(rp_interest *interest, const rp_gallery *gallery,
                             const rp_shortlist *shortlist) {
    uint32_t ends[RANK_COUNT] = {0};
    for (uint32_t index = 0; index < shortlist->count; index++) {
        rp_candidate *candidate = &shortlist->candidates[index];
        interest->priorities[candidate->slot] +=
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
        uint32_t size = delta_bits(gallery, candidate);
        uint32_t cost = size != UINT32_MAX ? cost_of(shortlist, candidate, size) : UINT32_MAX;
        candidate->is_chosen = cost <= room;
        room -= candidate->is_chosen ? cost : 0;
        misfits += !candidate->is_chosen;
    }
    uint32_t kept = 0;
    for (uint32_t index = 0; index < shortlist->count; index++) {
        if (shortlist->candidates[index].is_chosen) {
            interest->priorities[shortlist->candidates[index].slot] = 0;
            shortlist->candidates[kept++] = shortlist->candidates[index];
        }
    }
    shortlist->count = kept;
}

static void note_chosen(const rp_shortlist *shortlist, rp_coverage *coverage) {
    for (uint32_t index = 0; index < shortlist->count; index++) {
        uint32_t slot = shortlist->candidates[index].slot;
        coverage[slot / 64].included |= UINT64_C(1) << slot % 64;
    }
}

static void note_all(const rp_interest *interest, rp_coverage *coverage) {
    for (uint32_t word = 0; word < interest->words; word++) {
        coverage[word].included = interest->outlook[word].known;
    }
}

void rp_interest_write(rp_interest *interest, rp_gallery *gallery, rp_shortlist *shortlist,
                       rp_writer *writer) {
    if (has_too_many_changes(gallery, shortlist) ||
        !write_records(gallery, shortlist, shortlist->budget_bits, writer)) {
        keep_most_urgent(interest, gallery, shortlist);
        write_records(gallery, shortlist, UINT32_MAX, writer);
        note_chosen(shortlist, coverage_of(interest, gallery->number));
    } else {
        note_all(interest, coverage_of(interest, gallery->number));
    }
    rp_write_end_of_records(writer);
}

void rp_interest_acknowledge(rp_interest *interest, uint32_t number) {
    interest->acknowledged |= ring_bit(number);
}
