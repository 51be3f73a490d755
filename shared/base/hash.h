// Hashes and seeded random numbers that are the same on every platform. None of them is secret.
#ifndef RP_BASE_HASH_H
#define RP_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

static inline uint64_t rp_scramble(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

static inline uint32_t rp_hash_pair(uint32_t first, uint32_t second) {
    return (uint32_t)(rp_scramble(((uint64_t)first << 32 | second) + 0x9e3779b97f4a7c15U) >> 32);
}

// Goes on from `hash`; start with 0.
static inline uint64_t rp_hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    const uint8_t *byte = bytes;
    hash ^= 0xcbf29ce484222325U;
    for (size_t index = 0; index < size; index++) {
        hash = (hash ^ byte[index]) * 0x100000001b3U;
    }
    return rp_scramble(hash + size);
}

// A generator is any 32-bit seed, counted up.
static inline uint32_t rp_random_bits(uint32_t *generator) {
    *generator += 0x9e3779b9U;
    return rp_hash_pair(*generator, 0);
}

// From 0 up to, but not including, 1.
static inline float rp_random_fraction(uint32_t *generator) {
    return (float)(rp_random_bits(generator) >> 8) * 0x1p-24F;
}

// From 0 up to, but not including, `bound`.
static inline uint32_t rp_random_below(uint32_t *generator, uint32_t bound) {
    return (uint32_t)((uint64_t)rp_random_bits(generator) * bound >> 32);
}

#endif
