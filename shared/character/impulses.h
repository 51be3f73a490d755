// The ability steps that move a body: `dash` and `launch`.
#ifndef RP_CHARACTER_IMPULSES_H
#define RP_CHARACTER_IMPULSES_H

#include "ability/step.h"

extern const rp_step_kind rp_dash_step;
extern const rp_step_kind rp_launch_step;
extern const rp_shape rp_dash_shape;
extern const rp_shape rp_launch_shape;

// Sets its velocity as `launch` does.
void rp_body_launch(rp_stage *stage, rp_actor *actor, rp_vec3 velocity);

#endif
