// Poses a body on the server, which happens only when one is asked for.
#ifndef RP_SIM_BONES_H
#define RP_SIM_BONES_H

#include "sim/world.h"

// Where a bone of a body with a rig is in the world now.
rp_vec3 rp_world_bone(rp_world *world, const rp_actor *actor, uint16_t bone);

#endif
