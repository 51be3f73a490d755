// What a glTF file holds: a skeleton, meshes and animations. A model never changes once loaded.
#ifndef RP_ANIM_MODEL_H
#define RP_ANIM_MODEL_H

#include "anim/transform.h"
#include "content/content.h"

#define RP_NO_BONE ((uint16_t)UINT16_MAX)

typedef struct {
    const char *name; // "" if it has none
    uint32_t node;    // its index in the file
    uint16_t parent;  // a lower number, or RP_NO_BONE
    rp_transform rest;
} rp_bone;

typedef struct rp_skeleton_layout rp_skeleton_layout;

// Every joint, animated node and node with a mesh, and all their ancestors.
typedef struct {
    const rp_bone *bones;
    uint32_t bone_count;
    const rp_skeleton_layout *layout;
} rp_skeleton;

// The vertices of a mesh without a skin follow its node: that is a joint too.
typedef struct {
    uint16_t bone;
    rp_matrix inverse_bind;
} rp_joint;

typedef struct {
    rp_vec3 position;
    rp_vec3 normal;
    uint8_t colour[4]; // sRGB: the material's base colour times the vertex's
    uint16_t joints[4];
    float weights[4]; // they sum to 1
} rp_model_vertex;

// An animation, baked for one skeleton.
typedef struct rp_keys rp_keys;

typedef struct {
    const char *name; // "" if it has none
    float seconds;    // the time of its last key
} rp_animation;

typedef struct rp_model_source rp_model_source;

// All its meshes are one list of triangles, anticlockwise from outside at rest, mirrored or not.
typedef struct {
    rp_skeleton skeleton;
    const rp_joint *joints;
    const rp_model_vertex *vertices;
    const uint32_t *indices;
    const rp_animation *animations;
    uint32_t joint_count;
    uint32_t vertex_count;
    uint32_t index_count;
    uint32_t animation_count;
    const rp_model_source *source;
} rp_model;

// What a file's meshes look like at rest, in its scene's space, however many nodes it has. The
// vertices' joints and weights mean nothing.
typedef struct {
    const rp_model_vertex *vertices;
    const uint32_t *indices;
    uint32_t index_count;
} rp_scenery;

#define RP_NO_NODE UINT32_MAX

// A node that has triangles. Its relatives are the nearest that have some too.
typedef struct {
    const char *name; // "" if it has none
    uint32_t index;   // in the file
    uint32_t parent;  // a lower number, or RP_NO_NODE
    uint32_t depth;
    bool is_leaf;
    uint32_t first_triangle;
    uint32_t triangle_count;

    // From its extras.
    const char *material; // or its parent's, or NULL
    rp_place place;       // of that
    float volume;         // or 0
} rp_mesh_node;

// From a leaf's extras, in the scene's space. An area or a normal that is not given is zero.
typedef struct {
    uint32_t nodes[2]; // the second is RP_NO_NODE for an anchor
    float area;
    bool has_centre;
    rp_vec3 centre;
    rp_vec3 normal;
} rp_node_bond;

// A file's scenery node by node, depth first.
typedef struct {
    const rp_model_vertex *vertices;
    const uint32_t *indices;
    const bool *inner_triangles;
    const rp_mesh_node *nodes;
    const rp_node_bond *bonds;
    uint32_t node_count;
    uint32_t bond_count;
    bool has_bonds; // some node lists its own, even if as none
    bool has_anchors;
} rp_node_tree;

typedef struct rp_shelved_model rp_shelved_model;

// What the models of one game share, as rp_content's `models`: each file is read once, and the work
// that they cause together is bounded. It is ready when zeroed.
struct rp_model_shelf {
    rp_shelved_model *lists[256]; // by the hash of the path
    uint64_t spent_bytes;

    // If set, it is asked for a buffer that the content's files lack, and may give NULL.
    const rp_file *(*fetch)(void *context, const char *path);
    void *context;
};

// Keeps `bones`.
rp_skeleton rp_skeleton_create(rp_arena *arena, const rp_bone *bones, uint32_t bone_count);

// Loads a .gltf or .glb, by its path within the game, into the content's arena. NULL after
// reporting why not; `place` is where the path was named.
const rp_model *rp_model_load(const rp_content *content, const char *path, rp_place place);
const rp_scenery *rp_scenery_load(const rp_content *content, const char *path, rp_place place);
const rp_node_tree *rp_node_tree_load(const rp_content *content, const char *path, rp_place place);

// Bakes one of the model's animations. For another model's skeleton, bones are matched by name, and
// one that is animated but missing there is an error, which gives NULL.
const rp_keys *rp_model_bake(const rp_content *content, const rp_model *model, uint32_t animation,
                             const rp_skeleton *skeleton, rp_place place);

#endif
