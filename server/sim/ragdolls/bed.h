// What a ragdoll lies on. It has no rigid bodies by then, so nothing else would notice a change.
#ifndef RP_RAGDOLLS_BED_H
#define RP_RAGDOLLS_BED_H

#include "sim/world.h"

// Each function is for a body that is a ragdoll, in a world with a ruin.

// How far its hips could drop before they met the level, a standing part or a resting piece.
float rp_bed_gap(const rp_world *world, const rp_state *state);

// Whether it is on a piece that has yet to come to rest.
bool rp_bed_is_moving(const rp_world *world, const rp_state *state);

// For a body that lay with that gap, when the ground has changed within the box. It goes limp if
// its bed is gone. If rubble has settled in its capsule's place, that moves and the hips stay.
void rp_bed_follow_change(rp_world *world, rp_actor *actor, float gap, rp_box change);

#endif
