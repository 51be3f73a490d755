// A record that comes or goes shifts those behind it. So in a section whose length has changed,
// the words before a split are compared from the front, and the rest from the back.
#include "net/state_delta.h"

#include "base/compiler.h"
#include "base/hash.h"

enum { LENGTH_ORDER = 3, SPLIT_ORDER = 4, GAP_ORDER = 0, WIDTH_BITS = 5, STRETCH_WORDS = 64 };

typedef struct {
    const uint32_t *words;
    uint32_t count;
} span;

typedef struct {
    uint32_t count;
    uint32_t split;
    bool has_changed;
} section_plan;

static span span_of(const rp_state *state, rp_section section) {
    return state != NULL
               ? (span){rp_section_start(state, section), rp_section_words(state, section)}
               : (span){0};
}

static uint32_t word_at(span old, uint32_t index) {
    return index < old.count ? old.words[index] : 0;
}

static uint32_t expected_word(span old, const section_plan *plan, uint32_t index) {
    return word_at(old, index < plan->split ? index : index + old.count - plan->count);
}

static uint32_t best_split(span old, span new) {
    uint32_t best = 0;
    int32_t best_gain = 0;
    int32_t gain = 0;
    for (uint32_t index = 0; index < new.count; index++) {
        gain += new.words[index] == word_at(old, index);
        gain -= new.words[index] == word_at(old, index + old.count - new.count);
        if (gain >= best_gain) {
            best_gain = gain;
            best = index + 1;
        }
    }
    return best;
}

static section_plan plan_section(span old, span new) {
    if (old.count != new.count) {
        return (section_plan){new.count, best_split(old, new), true};
    }
    bool has_changed =
        new.count > 0 && memcmp(old.words, new.words, new.count * sizeof(uint32_t)) != 0;
    return (section_plan){new.count, new.count, has_changed};
}

// A bit for each of up to STRETCH_WORDS words, set where the two differ.
static uint64_t differences(const uint32_t *first, const uint32_t *second, uint32_t count) {
    uint64_t bits = 0;
    uint32_t index = 0;
#if RP_HAS_GNU_C
    typedef uint32_t lanes RP_VECTOR_OF(16);
    const lanes lane_bits = {1, 2, 4, 8};
    for (; index + 4 <= count; index += 4) {
        lanes pair[2];
        memcpy(&pair[0], first + index, sizeof(lanes));
        memcpy(&pair[1], second + index, sizeof(lanes));
        lanes set = (lanes)(pair[0] != pair[1]) & lane_bits;
        set |= (lanes){set[2], set[3], set[0], set[1]};
        bits |= (uint64_t)(set[0] | set[1]) << index;
    }
#endif
    for (; index < count; index++) {
        bits |= (uint64_t)(first[index] != second[index]) << index;
    }
    return bits;
}

// The changed words of the stretch from `first`. A branch on each would often be mispredicted.
static uint64_t changes_from(span old, span new, const section_plan *plan, uint32_t first) {
    uint32_t count = rp_min_u32(new.count - first, STRETCH_WORDS);
    if (old.count == new.count) {
        return differences(old.words + first, new.words + first, count);
    }
    uint64_t bits = 0;
    for (uint32_t index = 0; index < count; index++) {
        bits |= (uint64_t)(new.words[first + index] != expected_word(old, plan, first + index))
                << index;
    }
    return bits;
}

// Near floats, like near counters, differ by a small whole number. Its top bit goes without saying.
static void write_words(rp_writer *writer, span old, span new, section_plan plan) {
    // A copy whose address does not escape stays in registers.
    rp_writer own_writer = *writer;
    uint32_t next = 0;
    for (uint32_t first = 0; first < new.count; first += STRETCH_WORDS) {
        for (uint64_t bits = changes_from(old, new, &plan, first); bits != 0; bits &= bits - 1) {
            uint32_t index = first + rp_lowest_bit(bits);
            uint32_t change =
                rp_zigzag((int32_t)(new.words[index] - expected_word(old, &plan, index)));
            uint32_t width = rp_highest_bit(change);
            rp_write_number(&own_writer, index - next, GAP_ORDER);
            rp_write_bits(&own_writer, (uint64_t)change << WIDTH_BITS | width, WIDTH_BITS + width);
            next = index + 1;
        }
    }
    rp_write_number(&own_writer, new.count - next, GAP_ORDER);
    *writer = own_writer;
}

static void read_words(rp_reader *reader, span old, const section_plan *plan, uint32_t *words) {
    for (uint32_t index = 0; index < plan->count; index++) {
        words[index] = expected_word(old, plan, index);
    }
    for (uint32_t next = 0; plan->has_changed;) {
        uint32_t gap = rp_read_number(reader, GAP_ORDER);
        if (!rp_require(reader, gap <= plan->count - next) || next + gap == plan->count) {
            return;
        }
        uint32_t width = rp_read_bits(reader, WIDTH_BITS);
        words[next + gap] += (uint32_t)rp_unzigzag(1U << width | rp_read_bits(reader, width));
        next += gap + 1;
    }
}

void rp_state_write(rp_writer *writer, const rp_state *baseline, const rp_state *state) {
    section_plan plans[RP_SHARED_SECTIONS];
    for (rp_section section = 0; section < RP_SHARED_SECTIONS; section++) {
        span old = span_of(baseline, section);
        section_plan plan = plan_section(old, span_of(state, section));
        plans[section] = plan;
        if (rp_write_flag(writer, plan.has_changed) &&
            rp_write_flag(writer, plan.count != old.count)) {
            rp_write_number(writer, plan.count, LENGTH_ORDER);
            rp_write_number(writer, plan.split, SPLIT_ORDER);
        }
    }
    for (rp_section section = 0; section < RP_SHARED_SECTIONS; section++) {
        if (plans[section].has_changed) {
            write_words(writer, span_of(baseline, section), span_of(state, section),
                        plans[section]);
        }
    }
}

bool rp_state_read(rp_reader *reader, rp_pool *pool, const rp_state *baseline, rp_state **state) {
    section_plan plans[RP_SHARED_SECTIONS];
    uint64_t length = 0;
    for (rp_section section = 0; section < RP_SHARED_SECTIONS; section++) {
        uint32_t old_count = span_of(baseline, section).count;
        plans[section] = (section_plan){old_count, old_count, rp_read_flag(reader)};
        if (plans[section].has_changed && rp_read_flag(reader)) {
            plans[section].count = rp_read_number(reader, LENGTH_ORDER);
            plans[section].split = rp_read_number(reader, SPLIT_ORDER);
        }
        length += plans[section].count;
    }
    if (!rp_require(reader, length <= RP_MAX_STATE_WORDS)) {
        return false;
    }
    rp_state_reserve(pool, state, (uint32_t)length);
    uint32_t start = 0;
    for (rp_section section = 0; section <= RP_SECTION_COUNT; section++) {
        (*state)->starts[section] = start;
        if (section < RP_SHARED_SECTIONS) {
            read_words(reader, span_of(baseline, section), &plans[section],
                       (*state)->words + start);
            start += plans[section].count;
        }
    }
    return !reader->failed;
}

static uint64_t absorb(uint64_t lane, const uint32_t *words) {
    uint64_t pair;
    memcpy(&pair, words, sizeof pair);
    lane ^= pair;
    return (lane << 29 | lane >> 35) * 0x9e3779b97f4a7c15U;
}

// Four lanes, so that the multiplications do not wait for each other.
uint32_t rp_state_fingerprint(const rp_state *state, rp_actor_id actor) {
    const uint32_t *next = state->words;
    const uint32_t *end = next + state->starts[RP_SHARED_SECTIONS];
    uint64_t hashes[] = {actor, 1, 2, 3};
    for (; end - next >= 8; next += 8) {
        hashes[0] = absorb(hashes[0], next);
        hashes[1] = absorb(hashes[1], next + 2);
        hashes[2] = absorb(hashes[2], next + 4);
        hashes[3] = absorb(hashes[3], next + 6);
    }
    for (; next != end; next++) {
        hashes[0] = absorb(hashes[0], (uint32_t[]){*next, 0});
    }
    for (rp_section section = 0; section < RP_SHARED_SECTIONS; section++) {
        hashes[1] = absorb(hashes[1], state->starts + section);
    }
    uint64_t hash = rp_scramble(rp_scramble(hashes[0]) + hashes[1]);
    return (uint32_t)(rp_scramble(rp_scramble(hash + hashes[2]) + hashes[3]) >> 32);
}
