// The local transforms of a skeleton's bones, as a structure of arrays. Every function gives the
// same bits on every platform, with or without vector instructions. `out` may be an input too.
#ifndef RP_ANIM_POSE_H
#define RP_ANIM_POSE_H

#include "anim/model.h"

typedef struct rp_pose rp_pose;

// A weight for each bone.
typedef struct rp_mask rp_mask;

// It starts at rest.
rp_pose *rp_pose_create(rp_arena *arena, const rp_skeleton *skeleton);
const rp_mask *rp_mask_create(rp_arena *arena, const rp_skeleton *skeleton, const float *weights);

typedef enum { RP_POSE_SCALAR, RP_POSE_VECTOR, RP_POSE_AVX2 } rp_pose_code;

// Chooses the code that works on a pose, which starts with the fastest. RP_POSE_VECTOR is SSE2 or
// NEON. False if this processor or compiler lacks it.
bool rp_pose_use(rp_pose *pose, rp_pose_code code);

rp_transform rp_pose_get(const rp_pose *pose, uint32_t bone);
void rp_pose_set(rp_pose *pose, uint32_t bone, const rp_transform *transform);
void rp_pose_copy(rp_pose *out, const rp_pose *pose);
void rp_pose_rest(rp_pose *out);

// The time is clamped to the animation. What it does not animate is at rest.
void rp_pose_sample(rp_pose *out, const rp_keys *keys, float seconds);

// `mask` may be NULL in these two.
void rp_pose_blend(rp_pose *out, const rp_pose *from, const rp_pose *to, float weight,
                   const rp_mask *mask);

// Adds to `base` what `pose` differs from `reference` by, in each bone's own frame.
void rp_pose_add(rp_pose *out, const rp_pose *base, const rp_pose *pose, const rp_pose *reference,
                 float weight, const rp_mask *mask);

// Fills in a matrix for each bone: `root` times the transforms down to it.
void rp_pose_to_model(const rp_pose *pose, const rp_matrix *root, rp_matrix *matrices);

#endif
