// Moves the loose pieces of the world's ruin, and steps the world's physics.
#ifndef RP_SIM_RUBBLE_RUBBLE_H
#define RP_SIM_RUBBLE_RUBBLE_H

#include "sim/world.h"

// For a service's `create`: makes world->physics if there is none yet. It is stepped in the
// after_step of rp_rubble_service. Each service removes its own bodies when a match begins.
void rp_world_need_physics(rp_world *world);

// Wakes a piece and gives it an impulse, in newton seconds, at a place in the world. One too weak
// to shift a resting piece does nothing. What is left of a cracked piece inherits its motion.
// rp_breaking_blame says whose doing it is.
void rp_rubble_push(rp_world *world, rp_piece *piece, rp_vec3 impulse, rp_vec3 place);
void rp_rubble_wake(rp_world *world, rp_piece *piece);

#endif
