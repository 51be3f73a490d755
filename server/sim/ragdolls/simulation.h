// One actor's ragdoll while the server simulates it.
#ifndef RP_RAGDOLLS_SIMULATION_H
#define RP_RAGDOLLS_SIMULATION_H

#include "anim/poser.h"
#include "sim/ragdolls/doll.h"
#include "sim/world.h"

// Any more at once fall by the simple rule, until one of these is free.
enum { RP_MAX_SIMULATED_RAGDOLLS = 16 };

typedef struct {
    rp_doll doll;
    rp_poser *poser;
    rp_vec3 hips;     // after the last tick
    rp_vec3 position; // of the actor, likewise
    rp_vec3 anchor;   // where a powered one's clip would have taken the actor
    uint32_t still_ticks;
} rp_simulation;

typedef enum { RP_DOLL_MOVES, RP_DOLL_RESTS, RP_DOLL_IS_LOST } rp_doll_outcome;

// A body that `stood` until this tick starts from the pose of its clips; any other from that pose
// turned as its hips are. False if the physics has no room.
bool rp_simulation_begin(rp_simulation *simulation, rp_world *world, rp_actor *actor,
                         rp_poser *poser, bool stood);

// Between two steps of the physics: gives the actor the hips, and the doll the actor's push and
// clip. A doll is lost if it has gone through the level or below its kill height.
rp_doll_outcome rp_simulation_advance(rp_simulation *simulation, rp_world *world, rp_actor *actor,
                                      uint32_t hit_body);

#endif
