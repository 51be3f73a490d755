// What is kept of a player from one session to the next.
#ifndef RP_SIM_PROFILE_H
#define RP_SIM_PROFILE_H

#include "base/limits.h"

#include <stdint.h>

typedef struct {
    char account[RP_MAX_ACCOUNT_BYTES + 1];
    char loadout[RP_MAX_LOADOUT_NAME_BYTES + 1]; // "": none has been chosen
    uint32_t points;
} rp_profile;

static inline uint32_t rp_points_sum(uint64_t first, uint64_t second) {
    return first + second < RP_MAX_POINTS ? (uint32_t)(first + second) : RP_MAX_POINTS;
}

#endif
