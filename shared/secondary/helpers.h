// Bones that follow the angles of the rig's joints.
#ifndef RP_SECONDARY_HELPERS_H
#define RP_SECONDARY_HELPERS_H

#include "secondary/outfit.h"

// Changes the transform of the helper's bone within its parent. `twist` starts as 0, and is kept
// from frame to frame.
void rp_helper_apply(const rp_outfit *outfit, const rp_helper *helper, const rp_pose *pose,
                     float *twist, rp_matrix *local);

#endif
