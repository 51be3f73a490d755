// A model's animations as its file gives them, kept so that they can be baked for any skeleton.
#ifndef RP_ANIM_CHANNELS_H
#define RP_ANIM_CHANNELS_H

#include "anim/gltf.h"
#include "anim/lanes.h"
#include "content/names.h"

typedef enum { RP_KEYS_LINEAR, RP_KEYS_STEP, RP_KEYS_CUBIC } rp_interpolation;

// A cubic key has three values: the slope into it, its own, and the slope out of it. Rotations that
// are not cubic have length 1, and each is the nearer of its two signs to the one before.
typedef struct {
    const float *times; // rising
    const float *values;
    uint32_t key_count; // 1 for a channel that never changes, and then it is linear
    uint32_t node;
    rp_property property;
    rp_interpolation interpolation;
} rp_channel;

typedef struct {
    const rp_channel *items;
    uint32_t count;
} rp_channels;

struct rp_model_source {
    const char *path;
    const rp_channels *animations;
    const uint16_t *node_bones;
    rp_names animation_names;         // in the model's arena: not to be added to or released
    const uint32_t *first_animations; // of each of those names
};

// A cubic rotation is yet to be normalised.
void rp_channel_sample(const rp_channel *channel, float time, float value[4]);

// What a channel animates, by its node and path or by KHR_animation_pointer.
typedef struct {
    const rp_value *value; // the path or the pointer; NULL after a failure
    uint32_t node;         // or RP_GLTF_NONE
    const char *path;      // within that node; without one, the whole pointer
} rp_gltf_target;

rp_gltf_target rp_gltf_target_of(rp_gltf *gltf, const rp_value *channel);

rp_interpolation rp_gltf_interpolation(rp_gltf *gltf, const rp_value *sampler);

// Makes keys that are not cubic as a channel has them.
void rp_gltf_tidy_rotations(rp_gltf *gltf, const rp_value *accessor, rp_quat *keys, uint32_t count);

// Sets the model's animations, and marks the nodes that they move as bones.
const rp_channels *rp_gltf_read_animations(rp_gltf *gltf, rp_model *model);

#endif
