// What must be true of a ruin in which everything has come to rest.
#ifndef RP_TESTS_WRECKING_AFTERMATH_H
#define RP_TESTS_WRECKING_AFTERMATH_H

#include "destruction/ruin.h"

// Each gives one that is so, or NULL.

// Nothing leads from it to the level or to what stands, by way of other pieces.
const rp_piece *find_floating_piece(const rp_ruin *ruin);

// Most of it is under the floor, or inside the level or what stands.
const rp_piece *find_sunken_piece(const rp_ruin *ruin);

#endif
