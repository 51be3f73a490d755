// The steps by which a mesh is made from a recipe.
#ifndef RP_VIEWER_SCENE_MESH_MAKING_H
#define RP_VIEWER_SCENE_MESH_MAKING_H

#include "scene/mesh.h"

enum { RP_MESH_PARTS = 4096, RP_HIDDEN_PART = RP_MESH_MATERIALS };

typedef struct {
    rp_meshes *meshes;
    const rp_mesh_recipe *recipe;
    rp_mesh *mesh;
    uint8_t part_materials[RP_MESH_PARTS]; // among the mesh's, or RP_HIDDEN_PART
    rp_span material_vertices[RP_MESH_MATERIALS];
    rp_span material_indices[RP_MESH_MATERIALS];
} rp_mesh_making;

// Each gives NULL, or why it cannot. They come in this order.

// Chooses the parts, and makes the materials and the batches.
const char *rp_mesh_choose(rp_mesh_making *making);

// Makes the morphs, the vertices and the first level's indices, material by material.
const char *rp_mesh_fill(rp_mesh_making *making);
const char *rp_mesh_bake_colours(rp_mesh_making *making);
const char *rp_mesh_simplify(rp_mesh_making *making);

#define RP_NO_MESH_MEMORY "there is no memory for this model"

#endif
