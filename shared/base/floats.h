// Four floats at once, or in plain C one. Either takes the operators of a float and rounds as it
// does, so a loop that steps by RP_FLOATS gives the same bits both ways.
#ifndef RP_BASE_FLOATS_H
#define RP_BASE_FLOATS_H

#include "base/compiler.h"

#include <string.h>

#if RP_HAS_GNU_C

enum { RP_FLOATS = 4 };
typedef float rp_floats RP_VECTOR_OF(16);
typedef int32_t rp_floats_mask RP_VECTOR_OF(16); // what a comparison gives

// As many of the four as fit, from the one at `first`, which is a multiple of RP_FLOATS.
static inline rp_floats rp_floats_of(uint32_t first, float a, float b, float c, float d) {
    (void)first;
    return (rp_floats){a, b, c, d};
}

static inline rp_floats rp_floats_choose(rp_floats_mask mask, rp_floats if_set,
                                         rp_floats otherwise) {
    return (rp_floats)((mask & (rp_floats_mask)if_set) | (~mask & (rp_floats_mask)otherwise));
}

// A bit for each lane that is set.
static inline uint32_t rp_floats_bits(rp_floats_mask mask) {
    mask &= (rp_floats_mask){1, 2, 4, 8};
    mask |= (rp_floats_mask){mask[2], mask[3], mask[0], mask[1]};
    return (uint32_t)(mask[0] | mask[1]);
}

#else

enum { RP_FLOATS = 1 };
typedef float rp_floats;
typedef int rp_floats_mask;

static inline rp_floats rp_floats_of(uint32_t first, float a, float b, float c, float d) {
    return (const float[]){a, b, c, d}[first];
}

static inline rp_floats rp_floats_choose(rp_floats_mask mask, rp_floats if_set,
                                         rp_floats otherwise) {
    return mask ? if_set : otherwise;
}

static inline uint32_t rp_floats_bits(rp_floats_mask mask) {
    return (uint32_t)mask;
}

#endif

static inline rp_floats rp_floats_all(float number) {
    return rp_floats_of(0, number, number, number, number);
}

static inline rp_floats rp_floats_load(const float *numbers) {
    rp_floats floats;
    memcpy(&floats, numbers, sizeof floats);
    return floats;
}

static inline void rp_floats_store(float *numbers, rp_floats floats) {
    memcpy(numbers, &floats, sizeof floats);
}

static inline rp_floats rp_floats_min(rp_floats first, rp_floats second) {
    return rp_floats_choose(first < second, first, second);
}

static inline rp_floats rp_floats_max(rp_floats first, rp_floats second) {
    return rp_floats_choose(first > second, first, second);
}

#endif
