// Moves the loose pieces of the world's ruin, and steps the world's physics. docs/rubble.md has
// the rules.
#ifndef RP_SIM_RUBBLE_RUBBLE_H
#define RP_SIM_RUBBLE_RUBBLE_H

#include "sim/world.h"

enum {
    RP_MAX_PIECE_HULLS = 16,
    RP_MAX_MOVING_HULLS = 192,
    RP_MAX_TRIAL_HULLS = 48, // of resting pieces that are finding out whether they still can
};

// For a service's `create`: makes world->physics if there is none yet. It is stepped in the
// after_step of rp_rubble_service. Each service removes its own bodies when a match begins.
void rp_world_need_physics(rp_world *world);

// Wakes a piece and gives it an impulse, in newton seconds, at a place in the world. One too weak
// to shift a resting piece does nothing, and returns false. What is left of a cracked piece
// inherits its motion. rp_breaking_blame says whose doing it is.
bool rp_rubble_push(rp_world *world, rp_piece *piece, rp_vec3 impulse, rp_vec3 place);

// Moves a body that is deep in a part to the nearest free place. Pieces do that to whoever they
// come to rest in, but leave a ragdoll where it lies.
void rp_rubble_unbury(rp_world *world, rp_state *state);

// How many pieces are moving as rigid bodies.
uint32_t rp_rubble_awake_count(const rp_world *world);

// Whether every piece is at rest, and none is in doubt.
bool rp_rubble_is_idle(const rp_world *world);

#endif
