// Where a body is that has fallen: see ragdoll/state.h.
#ifndef RP_CHARACTER_HIPS_H
#define RP_CHARACTER_HIPS_H

#include "character/system.h"

typedef struct {
    rp_vec3 offset;   // from the actor's position
    rp_quat rotation; // from the rig at rest, facing +z
} rp_hips;

// NULL unless it has fallen. They begin the state of a pawn that can be a ragdoll.
static inline rp_hips *rp_fallen_hips(const rp_game *game, const rp_state *state) {
    const rp_body *body = rp_body_of(state);
    return body->is_fallen && !body->is_stowed ? rp_part_of(game, state, RP_SYSTEM_RAGDOLL) : NULL;
}

#endif
