// An FBX file on its way to glTF. Assimp reads the meshes; the rest is evaluated here. See
// docs/fbx.md.
#ifndef RP_FBX_CONVERSION_H
#define RP_FBX_CONVERSION_H

#include "fbx/curves.h"
#include "glb/glb.h"

#include <assimp/types.h>

typedef struct aiVector3D rp_fbx_vector;
typedef struct aiQuaternion rp_fbx_turn;

typedef struct {
    rp_fbx_vector translation;
    rp_fbx_turn rotation;
    rp_fbx_vector scale;
} rp_fbx_transform;

typedef struct rp_fbx_node {
    const rp_fbx_object *model;
    const struct rp_fbx_node *parent; // or NULL
    cJSON *json;
    uint32_t index; // in the glTF file
    // Whether a node between it and its parent undoes an uneven scale that it does not inherit.
    bool has_compensator;
    uint32_t compensator;
    const rp_fbx_object *camera; // or NULL
    uint32_t camera_index;
    rp_fbx_links morphs; // the channels of its mesh's morph targets
} rp_fbx_node;

typedef struct {
    rp_fbx fbx;
    rp_glb glb;
    float metres;       // in the file's unit
    rp_fbx_turn axes;   // from the file's to glTF's
    float handedness;   // -1 if those are also mirrored through the origin, else 1
    rp_fbx_node *nodes; // parents first
    uint32_t node_count;
    rp_fbx_links takes;
} rp_fbx_conversion;

// One take as a glTF animation, which is made with its first channel.
typedef struct {
    rp_fbx_conversion *conversion;
    const rp_fbx_object *take;
    cJSON *json;
    rp_fbx_times last_times; // which channels share if they can
    uint32_t last_input;
    bool starts_early; // a key is before time 0
} rp_fbx_clip;

// `source.path` and `source.file` of its `fbx` are set. Gives the .glb.
rp_file rp_fbx_convert(rp_fbx_conversion *conversion);

// The steps, in order.
void rp_fbx_write_nodes(rp_fbx_conversion *conversion);
void rp_fbx_write_camera(rp_fbx_conversion *conversion, rp_fbx_node *node);
void rp_fbx_write_meshes(rp_fbx_conversion *conversion);
void rp_fbx_animate_node(rp_fbx_clip *clip, const rp_fbx_node *node);
void rp_fbx_animate_lens(rp_fbx_clip *clip, const rp_fbx_node *node);
void rp_fbx_animate_morphs(rp_fbx_clip *clip, const rp_fbx_node *node);

// Fills in the times at which something of a node is sampled. False if there are none.
bool rp_fbx_plan_samples(rp_fbx_clip *clip, const rp_fbx_node *node, rp_fbx_times *times);

// Gives the channel's target, for the caller to fill in. Each time has `count` values of `width`
// numbers.
cJSON *rp_fbx_add_channel(rp_fbx_clip *clip, const rp_fbx_times *times, const float *values,
                          uint32_t count, uint32_t width);
void rp_fbx_aim_channel(cJSON *target, uint32_t node, const char *path);

// What moves a model's mesh but not its children, in the file's unit.
struct aiMatrix4x4 rp_fbx_geometric_matrix(const rp_fbx_object *model);

// Refuses the file unless a game could read these numbers.
void rp_fbx_check_numbers(rp_fbx_conversion *conversion, const float *numbers, size_t count);

#endif
