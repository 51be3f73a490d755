// A model made ready to draw: the chosen nodes as one list of vertices, with their materials, in
// few batches and at several levels of detail. It is plain data, which the CPU can walk too.
#ifndef RP_VIEWER_SCENE_MESH_H
#define RP_VIEWER_SCENE_MESH_H

#include "scene/material.h"
#include "scene/picture.h"

#include <string.h>

enum {
    RP_MESHES = 256,
    RP_MESH_MATERIALS = 64,
    RP_MESH_LEVELS = 6,
    RP_FIRST_FAR_LEVEL = 3,
    RP_MESHES_VERTICES = 1 << 20, // these three are for a set of meshes together
    RP_MESHES_TRIANGLES = 1 << 20,
    RP_MESHES_OFFSETS = 1 << 21
};

typedef struct {
    vec3s position; // before morphs and skinning
    vec3s normal;
    float uvs[4];          // by its material's two mappings
    uint8_t colour[4];     // sRGB and alpha; times its material's
    uint8_t far_colour[4]; // the same, times its material's texture around it
    uint16_t joints[4];
    float weights[4];
    uint8_t material;
    uint8_t takes_team_colour;
    float depth_offset;
    float first_offset;
    float offset_count;
} rp_mesh_vertex;

// How one morph moves one vertex.
typedef struct {
    vec3s position;
    float morph;
    vec3s normal;
    float unused;
} rp_mesh_offset;

typedef struct {
    uint32_t first;
    uint32_t count;
} rp_span;

// In the order in which a level has their triangles.
typedef enum { RP_BATCH_SOLID, RP_BATCH_CUT, RP_BATCH_TRANSLUCENT } rp_batch_kind;

// Materials that are of one kind and have the same maps are drawn together.
typedef struct {
    rp_batch_kind kind;
    rp_span materials;
    bool is_double_sided;           // one of them is
    rp_span levels[RP_MESH_LEVELS]; // of indices; the first is the whole
} rp_batch;

typedef struct {
    const char *name;
    uint32_t source; // among its model's morphs
    float weight;    // at rest
} rp_mesh_morph;

// A part with too many morphs for the GPU, such as one for each frame of a baked animation. Each of
// its vertices has one offset, which the CPU fills with their sum.
typedef struct {
    const rp_art_part *part;
    size_t first_offset;
} rp_mesh_stream;

#define RP_STREAMED_MORPH UINT32_MAX // the source of the morph that those offsets belong to

typedef struct {
    vec3s low, high;
} rp_bounds;

static inline rp_bounds rp_no_bounds(void) {
    return (rp_bounds){glms_vec3_fill(INFINITY), glms_vec3_fill(-INFINITY)};
}

typedef struct {
    rp_mesh_vertex *vertices;
    uint32_t *indices;
    rp_mesh_offset *offsets;
    rp_bounds *joint_bounds; // of the vertices that follow each, before skinning
    uint16_t *joint_sources; // each joint's number in the model; NULL if it is the same
    const char **nodes;      // of the model, that it shows; they end with NULL
    rp_mesh_stream *streams;
    size_t stream_count;
    size_t vertex_count;
    size_t index_count; // of all levels
    size_t offset_count;
    size_t joint_count;
    size_t material_count;
    size_t batch_count;
    size_t morph_count;
    float extent; // its longest side at rest
    bool is_look; // from RP_FIRST_FAR_LEVEL on it is drawn in its far colours, without morphs
    bool has_outline;
    bool has_blood;
    rp_span silhouette; // indices that serve for the shadow of its last level
    // At a look's far levels the opaque batches' triangles are mixed, and this many indices, which
    // come first, need no backs.
    uint32_t closed_counts[RP_MESH_LEVELS];
    rp_mesh_material materials[RP_MESH_MATERIALS];
    rp_batch batches[RP_MESH_MATERIALS];
    rp_mesh_morph morphs[RP_MESH_MORPHS];
} rp_mesh;

// How far each level may stray from the whole, as a share of the extent.
extern const float rp_mesh_errors[RP_MESH_LEVELS];

// It is empty when zeroed. It may use its art until it is released.
struct rp_meshes {
    uint32_t revision; // rises when it is released
    rp_material_library library;
    size_t vertex_count;
    size_t triangle_count;
    size_t offset_count;
    size_t count;
    rp_mesh *items[RP_MESHES];
};

// The first of every set: a checkered cube of one metre, about its centre.
enum { RP_PLACEHOLDER_MESH };

// Releases it first. False if there is no memory.
bool rp_meshes_open(rp_meshes *meshes, rp_art *art);
void rp_meshes_release(rp_meshes *meshes);

enum { RP_RECIPE_LAYERS = 8 };

typedef struct {
    const rp_art_model *model;
    size_t layer_count;
    const rp_datum *layers[RP_RECIPE_LAYERS]; // with "nodes", "without", "materials" and "morphs"
    const rp_datum *material;                 // changes all its materials; or NULL
    bool is_look;
    bool is_role; // of a cutscene: its morphs may be streamed
    bool is_placeholder;
    bool white_is_team_colour;
} rp_mesh_recipe;

// Gives its number, or RP_MESHES after a problem.
size_t rp_meshes_add(rp_meshes *meshes, const rp_mesh_recipe *recipe);

// `weights` has one for each morph of the mesh's model.
void rp_mesh_stream_morphs(rp_mesh *mesh, const float *weights);

// Numbers its joints anew, without those that no vertex follows. False if there is no memory.
bool rp_mesh_drop_idle_joints(rp_mesh *mesh);

// Sets the weights of the morphs that an object names. The model must have them.
void rp_mesh_read_weights(const rp_mesh *mesh, const rp_art_model *model, rp_art *art,
                          const rp_datum *object, float weights[RP_MESH_MORPHS]);

// The same for one morph, which a text names, and a weight of 1.
void rp_mesh_read_morph(const rp_mesh *mesh, const rp_art_model *model, rp_art *art,
                        const rp_datum *name, float weights[RP_MESH_MORPHS]);

static inline mat4s rp_matrix_from_sdk(const rp_matrix4 *matrix) {
    mat4s copy;
    memcpy(copy.raw, matrix->values, sizeof matrix->values);
    return copy;
}

static inline rp_matrix4 rp_matrix_to_sdk(mat4s matrix) {
    rp_matrix4 copy;
    memcpy(copy.values, matrix.raw, sizeof copy.values);
    return copy;
}

static inline mat4s rp_rest_skinning(const rp_art_model *model, size_t joint) {
    return glms_mat4_mul(rp_matrix_from_sdk(&model->bones[model->joints[joint].bone].rest),
                         rp_matrix_from_sdk(&model->joints[joint].inverse_bind));
}

static inline rp_drawn_joint rp_joint_of(mat4s matrix) {
    mat4s rows = glms_mat4_transpose(matrix);
    return (rp_drawn_joint){{rows.col[0], rows.col[1], rows.col[2]}};
}

// Sets the model's box and sphere from its joints, which start at `joints`.
void rp_mesh_bound(const rp_mesh *mesh, const rp_drawn_joint *joints, rp_drawn_model *model);

// Where a vertex of a drawn model is in the world, as shaders/model.vert has it.
vec3s rp_mesh_place(const rp_mesh *mesh, const rp_drawn_model *model, const rp_drawn_joint *joints,
                    size_t vertex);

#endif
