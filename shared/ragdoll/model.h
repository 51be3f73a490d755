// A rig's ragdoll: capsules on its bones, the limits of the joints between them, and its ways of
// getting up.
//
// Everything is measured in actor space with the rig at rest. So a body's rotation is the one that
// takes it there from rest, and its bone's matrix is that rotation of `rest`, about `from`.
#ifndef RP_RAGDOLL_MODEL_H
#define RP_RAGDOLL_MODEL_H

#include "character/hips.h"

enum { RP_MAX_RAGDOLL_BODIES = 20, RP_MAX_GET_UPS = 4, RP_HIPS_KEYS = 33 };

// How a body may turn against its parent, about its `from`. Angles are radians.
typedef struct {
    bool is_hinge;
    rp_vec3 axis; // of a hinge, or down the middle of the cone; of length 1
    float least;  // a hinge's range, by the right-hand rule
    float most;
    float swing; // how far from `axis` the way from `from` to `to` may point
    float twist; // either way about itself
} rp_ragdoll_joint;

typedef struct {
    uint16_t bone;
    uint16_t parent; // an earlier body; RP_NONE for the first, which is the hips
    rp_matrix rest;  // of the bone
    rp_vec3 from;    // the bone's origin
    rp_vec3 to;
    float radius;
    float mass_share; // they sum to 1
    rp_ragdoll_joint joint;
} rp_ragdoll_body;

typedef struct {
    uint16_t clips[RP_MAX_GET_UPS];
    uint32_t count;
} rp_get_ups;

typedef struct rp_ragdoll_model {
    rp_ragdoll_body bodies[RP_MAX_RAGDOLL_BODIES];
    uint32_t body_count;
    rp_get_ups face_up;
    rp_get_ups face_down;
    float max_turn;                           // towards the view, from the way that it lies
    float blend_seconds;                      // from the pose in which it lay into the clip
    const rp_hips (*hips_keys)[RP_HIPS_KEYS]; // by the game's clip, evenly spaced
} rp_ragdoll_model;

extern const rp_shape rp_ragdoll_model_shape;
extern const rp_shape rp_ragdoll_body_shape;
extern const rp_shape rp_get_up_shape;

// NULL after reporting why not. The game's clips must be compiled.
const rp_ragdoll_model *rp_ragdoll_model_compile(rp_compiler *compiler, const rp_rig *rig,
                                                 const rp_value *value);

// A clip that a ragdoll can play: one of this rig's, or of any if that is NULL. RP_NONE if the name
// is absent, or after reporting what is wrong.
uint16_t rp_ragdoll_read_clip(rp_compiler *compiler, const rp_rig *rig, const rp_value *name);

// `bone` is the matrix of the body's bone, in any space.
rp_quat rp_ragdoll_body_rotation(const rp_ragdoll_body *body, const rp_matrix *bone);

// In actor space, at a position in one of the rig's clips.
rp_hips rp_ragdoll_clip_hips(const rp_ragdoll_model *model, uint16_t clip, double position);

#endif
