// One model's mesh, which Assimp has read and cut into a part for each material.
#ifndef RP_FBX_MESHES_H
#define RP_FBX_MESHES_H

#include "fbx/conversion.h"

#include <assimp/mesh.h>

typedef struct {
    rp_fbx_conversion *conversion;
    rp_fbx_node *node;
    const rp_fbx_object *geometry;
    rp_fbx_array points;               // three numbers each
    struct aiMatrix4x4 to_node;        // gives metres
    struct aiMatrix3x3 normal_to_node; // gives any length
    rp_fbx_links clusters;             // the joints, after which comes the node itself
    bool has_loose_vertices;           // that no joint moves
} rp_fbx_mesh;

// In the arena, three numbers for each vertex.
float *rp_fbx_positions(const rp_fbx_mesh *mesh, const rp_fbx_vector *given, uint32_t count);
float *rp_fbx_normals(const rp_fbx_mesh *mesh, const rp_fbx_vector *given, uint32_t count);

// Before the parts, for each part, and after them.
void rp_fbx_find_joints(rp_fbx_mesh *mesh);
void rp_fbx_write_weights(rp_fbx_mesh *mesh, const struct aiMesh *part, cJSON *attributes);
void rp_fbx_write_skin(const rp_fbx_mesh *mesh);

// Before the parts, and for each part.
void rp_fbx_find_morphs(const rp_fbx_mesh *mesh, cJSON *json);
void rp_fbx_write_morphs(const rp_fbx_mesh *mesh, const struct aiMesh *part, uint32_t part_number,
                         cJSON *primitive);

#endif
