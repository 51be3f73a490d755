// Breaks a pane or a slab into shards around the point where it was hit, during a match.
//
// The wreck gets a structure of its own. Part 0 is still the whole pane, broken at that tick, so a
// view from before sees it. The others are its children, bonded and anchored as it was.
#ifndef RP_DESTRUCTION_SHATTER_H
#define RP_DESTRUCTION_SHATTER_H

#include "destruction/ruin.h"

enum {
    RP_MIN_SHARDS = 8,
    RP_MAX_SHARDS = 64,
    RP_MAX_PANE_FACES = RP_MAX_CONVEX_FACES - RP_MAX_SHARDS
};

// Whether its structure shatters, and nothing of it is broken yet.
bool rp_ruin_can_shatter(const rp_ruin *ruin, uint32_t site);

// The break for a hit at that point of the world, for a site that can shatter. Its subject has 10
// bits for each of two coordinates in the pane, and the lowest 12 of `chance`.
rp_break rp_shatter_at(const rp_ruin *ruin, uint32_t site, rp_vec3 point, uint32_t chance);

// For the ruin itself. The structure is in the ruin's pool.
const rp_structure *rp_shards_make(rp_ruin *ruin, const rp_structure *whole, uint32_t seed);
void rp_shards_release(rp_ruin *ruin, const rp_structure *shards);

#endif
