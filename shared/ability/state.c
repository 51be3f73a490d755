#include "ability/state.h"

#include "base/hash.h"

static uint32_t length_of(const rp_state *state) {
    return state->starts[RP_SECTION_COUNT];
}

rp_state *rp_state_create(rp_pool *pool, uint32_t body_words) {
    uint32_t words = RP_WORDS_OF(rp_header) + body_words;
    rp_state *state = rp_pool_take(pool, rp_state_bytes(words));
    memset(state, 0, rp_state_bytes(words));
    state->starts[RP_SECTION_BODY] = RP_WORDS_OF(rp_header);
    for (uint32_t section = RP_SECTION_BODY + 1; section <= RP_SECTION_COUNT; section++) {
        state->starts[section] = words;
    }
    return state;
}

void rp_state_reserve(rp_pool *pool, rp_state **state, uint32_t words) {
    if (*state == NULL || rp_pool_block_size(*state) < rp_state_bytes(words)) {
        rp_pool_give_back(pool, *state);
        *state = rp_pool_take(pool, rp_state_bytes(words));
    }
}

void rp_state_copy(rp_pool *pool, rp_state **copy, const rp_state *state) {
    uint32_t words = state->starts[RP_SHARED_SECTIONS];
    rp_state_reserve(pool, copy, words);
    memcpy(*copy, state, rp_state_bytes(words));
    for (uint32_t section = RP_SHARED_SECTIONS + 1; section <= RP_SECTION_COUNT; section++) {
        (*copy)->starts[section] = words;
    }
}

bool rp_state_equal(const rp_state *first, const rp_state *second) {
    return memcmp(first->starts, second->starts, (RP_SHARED_SECTIONS + 1) * sizeof(uint32_t)) ==
               0 &&
           memcmp(first->words, second->words,
                  first->starts[RP_SHARED_SECTIONS] * sizeof(uint32_t)) == 0;
}

uint64_t rp_state_hash(uint64_t hash, const rp_state *state) {
    const uint32_t *words = (const uint32_t *)state;
    size_t count = rp_state_bytes(length_of(state)) / sizeof *words;
    for (size_t index = 0; index < count; index += 2) {
        uint64_t pair = (uint64_t)(index + 1 < count ? words[index + 1] : 0) << 32 | words[index];
        hash = (hash ^ pair) * 0x9e3779b97f4a7c15U;
        hash ^= hash >> 32;
    }
    return rp_scramble(hash + count);
}

void *rp_state_insert(rp_pool *pool, rp_state **state, rp_section section, const void *place,
                      uint32_t words) {
    size_t offset = (size_t)((const uint32_t *)place - (*state)->words);
    uint32_t length = length_of(*state);
    if (rp_pool_block_size(*state) < rp_state_bytes(length + words)) {
        rp_state *larger = rp_pool_take(pool, rp_state_bytes(length + words));
        memcpy(larger, *state, rp_state_bytes(length));
        rp_pool_give_back(pool, *state);
        *state = larger;
    }
    uint32_t *gap = (*state)->words + offset;
    memmove(gap + words, gap, (length - offset) * sizeof(uint32_t));
    memset(gap, 0, words * sizeof(uint32_t));
    for (uint32_t later = section + 1; later <= RP_SECTION_COUNT; later++) {
        (*state)->starts[later] += words;
    }
    return gap;
}

void rp_state_erase(rp_state *state, rp_section section, void *place, uint32_t words) {
    const uint32_t *rest = (uint32_t *)place + words;
    memmove(place, rest, (size_t)(state->words + length_of(state) - rest) * sizeof(uint32_t));
    for (uint32_t later = section + 1; later <= RP_SECTION_COUNT; later++) {
        state->starts[later] -= words;
    }
}
