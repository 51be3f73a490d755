// How a body answers a hit. All of a reaction is in its state, so its client plays out the rest.
#ifndef RP_COMBAT_DAMAGE_REACTIONS_H
#define RP_COMBAT_DAMAGE_REACTIONS_H

#include "combat/damage_harm.h"

typedef struct {
    rp_application influence;
    float strength;
    rp_vec3 direction; // only its level part counts
    float lift;        // radians
} rp_jolt;

// False if the body has no such reaction, or is not to have it now.
bool rp_react(rp_stage *stage, rp_actor *actor, rp_react_kind kind, const rp_jolt *jolt);

// With the strongest that it can have, from a flinch to a launch.
rp_react_kind rp_react_to_blow(rp_stage *stage, rp_actor *actor, const rp_jolt *jolt);

// Ends the present reaction, if there is one, with its slide or the level part of its flight.
void rp_reaction_recover(rp_stage *stage, rp_actor *actor);

// One body runs into another at that speed. `direction` is level, and of length 1.
void rp_react_to_bump(rp_stage *stage, rp_actor *runner, rp_actor *other, rp_vec3 direction,
                      float speed);

// Cuts it short, if there is one.
void rp_reaction_stop(rp_stage *stage, rp_actor *actor);

// Before and after a body that has the state moves.
void rp_reaction_drive(rp_stage *stage, rp_actor *actor);
void rp_reaction_advance(rp_stage *stage, rp_actor *actor);

#endif
