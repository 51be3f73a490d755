// Actors that have fallen, or are getting up. See docs/ragdolls.md.
#ifndef RIPOSTE_RAGDOLLS_H
#define RIPOSTE_RAGDOLLS_H

#include "riposte/world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef uint32_t rp_ragdoll_phase;
enum {
    RP_RAGDOLL_NONE = 0,
    RP_RAGDOLL_LIMP = 1,
    RP_RAGDOLL_POWERED = 2, // it follows the clip that rp_client_clips gives
    RP_RAGDOLL_LYING = 3,   // it has come to rest
    RP_RAGDOLL_GETTING_UP = 4
};

// All 0 for an actor that is neither.
typedef struct {
    rp_ragdoll_phase phase;
    float seconds; // since the phase began

    // Until it gets up: where its hips are in the world, and the quaternion x, y, z, w that turns
    // them there from the rig at rest, facing +z.
    rp_vector hips;
    float rotation[4];

    // From 0 to 1: how strongly a powered ragdoll follows its clip, or how far one that gets up has
    // blended into its clip.
    float strength;

    bool has_wound;
    uint32_t wound_bone; // as rp_client_bones numbers them
    uint32_t reserved[8];
} rp_ragdoll_info;

// Of any actor in view. rp_client_pose gives its limbs.
RP_API rp_result rp_client_ragdoll(const rp_client *client, rp_actor_id actor,
                                   rp_ragdoll_info *info);

#ifdef __cplusplus
}
#endif

#endif
