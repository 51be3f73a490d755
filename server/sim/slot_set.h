// Sets of slots, as rows of bits.
#ifndef RP_SIM_SLOT_SET_H
#define RP_SIM_SLOT_SET_H

#include <stdbool.h>
#include <stdint.h>

static inline uint32_t rp_set_words(uint32_t slot_count) {
    return (slot_count + 63) / 64;
}

static inline bool rp_set_has(const uint64_t *set, uint32_t slot) {
    return (set[slot / 64] >> (slot % 64) & 1) != 0;
}

static inline void rp_set_add(uint64_t *set, uint32_t slot) {
    set[slot / 64] |= UINT64_C(1) << (slot % 64);
}

static inline void rp_set_remove(uint64_t *set, uint32_t slot) {
    set[slot / 64] &= ~(UINT64_C(1) << (slot % 64));
}

// Takes the lowest slot out of `bits`, which is word number `word` of a set.
static inline uint32_t rp_set_pop(uint64_t *bits, uint32_t word) {
    uint32_t slot = word * 64 + (uint32_t)__builtin_ctzll(*bits);
    *bits &= *bits - 1;
    return slot;
}

#endif
