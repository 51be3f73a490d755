// One glTF file while it is being read. Only its first fault is reported. After that every function
// gives empty or harmless results, so callers test `has_failed` only before they use an index.
#ifndef RP_ANIM_GLTF_H
#define RP_ANIM_GLTF_H

#include "anim/budget.h"
#include "base/compiler.h"

#define RP_GLTF_NONE UINT32_MAX

typedef enum {
    RP_GLTF_ACCESSORS,
    RP_GLTF_ANIMATIONS,
    RP_GLTF_BUFFERS,
    RP_GLTF_VIEWS,
    RP_GLTF_MATERIALS,
    RP_GLTF_MESHES,
    RP_GLTF_NODES,
    RP_GLTF_SCENES,
    RP_GLTF_SKINS,
    RP_GLTF_TABLES
} rp_gltf_table;

// A list of objects, by index.
typedef struct {
    const rp_value **items;
    uint32_t count;
    const char *key;
} rp_gltf_list;

typedef struct {
    const uint8_t *bytes;
    size_t size;
    uint32_t stride; // 0 if the elements are packed
} rp_gltf_bytes;

typedef struct {
    const rp_value *value;
    const float *numbers; // whole ones are exact up to 2^24, which is above every count here
    uint32_t count;
    uint32_t width;
    bool is_whole; // unsigned, and not normalised
} rp_gltf_accessor;

typedef struct {
    uint32_t parent; // or RP_GLTF_NONE
    uint32_t mesh;   // likewise, also if the node is not in the scene
    uint32_t skin;   // likewise
    rp_transform rest;
    rp_matrix world;
    uint32_t first_triangle; // once the meshes are read
    uint32_t triangle_count;
    bool is_bone;
} rp_gltf_node;

typedef struct {
    const rp_content *content;
    rp_file file;
    rp_arena scratch;
    rp_model_budget budget;
    bool has_failed;
    bool lists_primitives; // set before its meshes are read, by one who needs more of them
    const rp_value *root;
    rp_gltf_list tables[RP_GLTF_TABLES];
    rp_gltf_bytes binary_chunk;
    rp_gltf_bytes *views;
    rp_gltf_accessor *accessors;
    rp_gltf_node *nodes;
    uint32_t *node_order; // depth first
} rp_gltf;

// Reads the JSON and the buffers, and checks the accessors and the nodes.
void rp_gltf_open(rp_gltf *gltf, const rp_content *content, rp_file file);
void rp_gltf_close(rp_gltf *gltf);

// The message starts with the way to the value: "accessors[3].count: ". NULL means the whole file.
void rp_gltf_fail(rp_gltf *gltf, const rp_value *value, const char *format, ...) RP_PRINTF(3, 4);

// Whether the work can go on.
bool rp_gltf_spend(rp_gltf *gltf, const rp_value *value, uint64_t bytes);

// These two give NULL for what is absent or of another kind.
const rp_value *rp_gltf_find(rp_gltf *gltf, const rp_value *object, const char *key,
                             rp_value_kind kind);
const rp_value *rp_gltf_need(rp_gltf *gltf, const rp_value *object, const char *key,
                             rp_value_kind kind);

rp_gltf_list rp_gltf_objects(rp_gltf *gltf, const rp_value *object, const char *key);

// NULL gives 0.
uint32_t rp_gltf_whole(rp_gltf *gltf, const rp_value *number);

// NULL, and an index that the list lacks, give RP_GLTF_NONE.
uint32_t rp_gltf_index(rp_gltf *gltf, const rp_value *number, const rp_gltf_list *list);

// The same, for a member that may be absent.
uint32_t rp_gltf_link(rp_gltf *gltf, const rp_value *object, const char *key, rp_gltf_table table);

// Leaves `numbers` as they are, and gives false, if the member is absent.
bool rp_gltf_numbers(rp_gltf *gltf, const rp_value *object, const char *key, float *numbers,
                     uint32_t count);

// In the content's arena.
const char *rp_gltf_name(rp_gltf *gltf, const rp_value *object);

// The accessor that a number refers to, with from `narrowest` to `widest` components. It is empty
// if the number is NULL.
rp_gltf_accessor rp_gltf_read(rp_gltf *gltf, const rp_value *number, uint32_t narrowest,
                              uint32_t widest);

// The bytes of a data: URI, in the scratch memory.
rp_gltf_bytes rp_gltf_decode_uri(rp_gltf *gltf, const rp_value *uri);

// The path within the game that any other URI stands for. NULL after a fault.
const char *rp_gltf_path_of_uri(rp_gltf *gltf, const rp_value *uri);

// From the 16 numbers of glTF.
rp_matrix rp_gltf_matrix(const float *numbers);

// The steps of rp_gltf_open. The first gives the JSON, and sets `binary_chunk`.
rp_gltf_bytes rp_gltf_unwrap(rp_gltf *gltf);
void rp_gltf_open_views(rp_gltf *gltf);
void rp_gltf_open_accessors(rp_gltf *gltf);
void rp_gltf_open_nodes(rp_gltf *gltf);

#endif
