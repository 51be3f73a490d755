// Poses a body on the server, which happens only when one is asked for.
#ifndef RP_BOXES_BONES_H
#define RP_BOXES_BONES_H

#include "combat/hit_box_figure.h"
#include "sim/world.h"

// As rp_figure_pose, until another figure of that rig is posed. The same one again costs nothing.
const rp_matrix *rp_world_pose(rp_world *world, const rp_figure *figure);

// From a bone to the world, at a moment from the last tick, at 0, to the present, at 1. For
// RP_NO_BONE, or a body without a rig, from actor space. The matrix has the model's scale.
//
// Asked at the same point of each tick, 0 is where 1 was a tick ago, so a blade's path has no gaps.
// Asking for several bones at one fraction poses the body once.
rp_matrix rp_world_bone_matrix(rp_world *world, const rp_actor *actor, uint16_t bone,
                               float fraction);

// Where a bone is in the world now.
rp_vec3 rp_world_bone(rp_world *world, const rp_actor *actor, uint16_t bone);

#endif
