// The course of a fall, from its start until the body stands again. Each function is for a body
// that can be a ragdoll. Those that take a stage may give tags, which can move the actor's state.
#ifndef RP_RAGDOLL_FALLING_H
#define RP_RAGDOLL_FALLING_H

#include "ragdoll/state.h"

// Does nothing to a body that is stowed, or is a ragdoll already. One without footing is limp.
void rp_fall_begin(rp_stage *stage, rp_actor *actor, rp_power power);

// Has a ragdoll lie as it is. Its level velocity becomes a slide.
void rp_fall_rest(rp_stage *stage, rp_actor *actor);

// Has one that lies go limp again.
void rp_fall_rouse(rp_stage *stage, rp_actor *actor);

// That a body has in that phase; or RP_NONE.
uint16_t rp_fall_tag(const rp_ragdoll_rules *rules, rp_fall_phase phase);

// Before and after the body moves.
void rp_fall_drive(rp_stage *stage, rp_actor *actor);
void rp_fall_advance(rp_stage *stage, rp_actor *actor);

// Those of a ragdoll, and otherwise as the clip of the body layer has them.
rp_hips rp_present_hips(rp_stage *stage, rp_actor *actor);

// tumbling.c: the simple rule.

// Has the capsule slide in this tick, whatever its clip or its steering.
void rp_tumble_slide(const rp_stage *stage, rp_actor *actor);

// These move the hips on by a tick. The first returns whether they lie flat on the ground.
bool rp_tumble_limp(const rp_stage *stage, rp_actor *actor);
void rp_tumble_powered(const rp_stage *stage, rp_actor *actor, rp_hips goal);

// getting_up.c

typedef struct {
    uint16_t clip;
    float heading;
} rp_get_up;

bool rp_lies_face_up(rp_quat hips);
rp_get_up rp_choose_get_up(const rp_rig *rig, rp_quat hips, float view_yaw);

#endif
