// Keeps a ragdoll's upright capsule by its hips.
#ifndef RP_RAGDOLLS_STANDING_ROOM_H
#define RP_RAGDOLLS_STANDING_ROOM_H

#include "character/body.h"

// Moves the capsule under the hips, or as near as it fits on their side of any wall. Its feet are
// on the ground, unless that is further below the hips than when it stands. The velocity is kept.
// The feet go no lower than `deepest`, unless the hips are.
void rp_stand_by_hips(rp_motion *motion, const rp_pawn *pawn, const rp_level *level, rp_vec3 hips,
                      float deepest);

// Whether its capsule is clear of the level there.
bool rp_has_standing_room(const rp_pawn *pawn, const rp_level *level, rp_vec3 feet);

#endif
