// What is shown of an actor that is a ragdoll, or is getting up.
#ifndef RP_SRC_RAGDOLLS_H
#define RP_SRC_RAGDOLLS_H

#include "ragdoll/state.h"
#include "src/play.h"

typedef struct {
    const rp_ragdoll_model *model;
    rp_fall_phase phase;
    float seconds;    // since the phase began
    rp_vec3 place;    // of the hips in the world, until it gets up
    rp_quat rotation; // from the rig at rest, facing +z
    float gravity;
    uint16_t wound; // the body that was hit, or RP_NONE

    // From 0 to 1: how strongly a powered ragdoll follows the pose of its clips, or how far one
    // that gets up has blended into that.
    float strength;
} rp_ragdoll_view;

// False, with a phase of RP_FALL_NONE, for any other actor.
bool rp_shown_ragdoll(const rp_play *play, const rp_actor_info *info, rp_ragdoll_view *view);

#endif
