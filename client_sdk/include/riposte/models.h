// Models: all that a glTF file among a frontend's art holds, with no client and no actor. Include
// riposte/client.h.
#ifndef RIPOSTE_MODELS_H
#define RIPOSTE_MODELS_H

#include "riposte/art.h"
#include "riposte/poses.h"

#ifdef __cplusplus
extern "C" {
#endif

// Colours here are linear, as in glTF. A name that the file does not give is "".

// A mesh without a skin follows its node, which counts as a joint.
typedef struct {
    rp_vector position; // before skinning
    rp_vector normal;
    float colour[4];    // COLOR_0 alone, or white
    float uvs[2][2];    // TEXCOORD_0 and TEXCOORD_1, or 0
    uint16_t joints[4]; // indices of skinning matrices
    float weights[4];   // they sum to 1
} rp_art_vertex;

// How far a morph target, at a weight of 1, moves a vertex before skinning.
typedef struct {
    rp_vector position;
    rp_vector normal;
} rp_art_offset;

// One primitive of one node's mesh.
typedef struct {
    const char *node;
    uint32_t bone; // that is the node
    uint32_t material;
    uint32_t first_vertex;
    uint32_t vertex_count;
    uint32_t first_index; // the indices count from the model's first vertex
    uint32_t index_count;
    uint32_t first_morph; // the parts of a node share their morphs
    uint32_t morph_count;
    const rp_art_offset *offsets; // [morph * vertex_count + vertex], both counted within the part
    uint32_t reserved[8];
} rp_art_part;

// Still encoded, usually as PNG or JPEG.
typedef struct {
    const char *name;  // for messages: a file's path, or the model's path and "images[3]"
    const void *bytes; // NULL, after a problem, if its file is missing
    size_t size;
    uint32_t reserved[4];
} rp_art_image;

typedef uint32_t rp_wrap;
enum { RP_WRAP_REPEAT = 0, RP_WRAP_CLAMP = 1, RP_WRAP_MIRROR = 2 };

typedef struct {
    const rp_art_image *image; // NULL if the material has no such texture
    uint32_t uv_set;           // 0 or 1
    float transform[2][3];     // each row, times (u, v, 1), gives a coordinate
    rp_wrap wraps[2];
    bool is_nearest; // when magnified
    uint32_t reserved[4];
} rp_art_texture;

typedef uint32_t rp_alpha_mode;
enum { RP_ALPHA_OPAQUE = 0, RP_ALPHA_MASK = 1, RP_ALPHA_BLEND = 2 };

typedef struct {
    const char *name;
    float colour[4];
    float metal;
    float roughness;
    float emission[3]; // times any KHR_materials_emissive_strength
    float normal_scale;
    float occlusion_strength;
    rp_alpha_mode alpha_mode;
    float alpha_cutoff;
    bool is_double_sided;
    bool is_unlit;
    rp_art_texture colour_texture;
    rp_art_texture metal_roughness_texture; // roughness in green, metal in blue
    rp_art_texture normal_texture;
    rp_art_texture occlusion_texture;
    rp_art_texture emission_texture;
    uint32_t reserved[16];
} rp_art_material;

// A morph target of one node. Several may have the same name.
typedef struct {
    const char *name; // from its mesh's extras.targetNames
    float weight;     // at rest
    uint32_t reserved[5];
} rp_art_morph;

typedef struct {
    const char *name;
    int32_t parent;  // a lower index, or -1
    uint32_t node;   // its index in the file
    rp_matrix4 rest; // in the model's space
    uint32_t reserved[4];
} rp_art_bone;

// Its skinning matrix is the bone's, in the model's space, times `inverse_bind`.
typedef struct {
    uint32_t bone;
    rp_matrix4 inverse_bind;
    uint32_t reserved[3];
} rp_art_joint;

typedef struct {
    const char *name;
    float seconds;
    uint32_t reserved[5];
} rp_art_clip;

// Only the SDK makes one. The functions below take its address, and not that of a copy.
typedef struct {
    const char *path;
    const rp_art_vertex *vertices;
    const uint32_t *indices; // triangles, anticlockwise from outside
    const rp_art_part *parts;
    const rp_art_material *materials; // the file's, and then one for the parts that have none
    const rp_art_image *images;
    const rp_art_morph *morphs;
    const rp_art_bone *bones;
    const rp_art_joint *joints;
    const rp_art_clip *clips;
    uint32_t vertex_count;
    uint32_t index_count;
    uint32_t part_count;
    uint32_t material_count;
    uint32_t image_count;
    uint32_t morph_count;
    uint32_t bone_count;
    uint32_t joint_count;
    uint32_t clip_count;
    uint32_t reserved[15];
} rp_art_model;

// Reads a .gltf or .glb file, once. NULL after a problem; that of a missing file is at the place of
// `named_at`, which may be NULL. The model lasts until the art is destroyed.
RP_API const rp_art_model *rp_art_open_model(rp_art *art, const char *path,
                                             const rp_datum *named_at);

#define RP_AT_REST (-1)

// The index of the first clip with exactly this name, or RP_AT_REST.
RP_API int32_t rp_art_find_clip(const rp_art_model *model, const char *name);

// These three pose a model by a clip, at a time that is clamped to it, and give the length of the
// whole list. Any other index, such as RP_AT_REST, gives the pose at rest. They use the model's
// art, so they belong to its thread.

// One for each bone, in the model's space.
RP_API size_t rp_art_pose(const rp_art_model *model, int32_t clip, float seconds,
                          rp_matrix4 *matrices, size_t capacity);

// One for each joint, from a vertex to the model's space.
RP_API size_t rp_art_skinning(const rp_art_model *model, int32_t clip, float seconds,
                              rp_matrix4 *matrices, size_t capacity);

// One for each morph.
RP_API size_t rp_art_morph_weights(const rp_art_model *model, int32_t clip, float seconds,
                                   float *weights, size_t capacity);

// The path of a rig's model within the game's folder, or "". Opened as art, it has the rig's bones
// and joints, in the same order.
RP_API const char *rp_client_rig_model(const rp_client *client, rp_id rig);

#ifdef __cplusplus
}
#endif

#endif
