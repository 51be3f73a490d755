// What other services may do to ragdolls.
#ifndef RP_RAGDOLLS_RAGDOLLS_H
#define RP_RAGDOLLS_RAGDOLLS_H

#include "combat/blow.h"
#include "sim/world.h"

// Pushes the dead ones within an area strike, which hits only the living.
void rp_ragdolls_blast(rp_world *world, const rp_blow *blow, rp_vec3 centre);

#endif
