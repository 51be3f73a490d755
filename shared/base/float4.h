// Four floats at once. Lanes round exactly as single floats do.
#ifndef RP_BASE_FLOAT4_H
#define RP_BASE_FLOAT4_H

#include <stdint.h>
#include <string.h>

typedef float rp_float4 __attribute__((vector_size(16)));
typedef int32_t rp_float4_mask __attribute__((vector_size(16)));

static inline rp_float4 rp_float4_load(const float *numbers) {
    rp_float4 four;
    memcpy(&four, numbers, sizeof four);
    return four;
}

static inline rp_float4 rp_float4_choose(rp_float4_mask mask, rp_float4 if_set, rp_float4 otherwise) {
    return (rp_float4)((mask & (rp_float4_mask)if_set) | (~mask & (rp_float4_mask)otherwise));
}

static inline rp_float4 rp_float4_min(rp_float4 first, rp_float4 second) {
    return rp_float4_choose(first < second, first, second);
}

static inline rp_float4 rp_float4_max(rp_float4 first, rp_float4 second) {
    return rp_float4_choose(first > second, first, second);
}

// A bit for each lane that is set.
static inline uint32_t rp_float4_bits(rp_float4_mask mask) {
    mask &= (rp_float4_mask){1, 2, 4, 8};
    mask |= (rp_float4_mask){mask[2], mask[3], mask[0], mask[1]};
    return (uint32_t)(mask[0] | mask[1]);
}

#endif
