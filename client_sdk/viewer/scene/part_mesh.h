// The triangles of some parts of one site, which stand or move together.
#ifndef RP_VIEWER_SCENE_PART_MESH_H
#define RP_VIEWER_SCENE_PART_MESH_H

#include "scene/space.h"

typedef struct {
    vec3s position;
    vec3s normal;
    vec3s colour;
    vec3s to_outline; // metres to each of the triangle's edges; far if that one is not outlined
    float mesh;       // its number
    float inner;      // 1 if a break laid it open
} rp_part_corner;

typedef enum { RP_LAYER_OPAQUE, RP_LAYER_CLEAR, RP_LAYERS } rp_part_layer;

typedef struct {
    rp_part_corner *corners; // three for each triangle, in the structure's space
    size_t count;
    size_t capacity;
} rp_corner_list;

// It is empty when zeroed.
typedef struct {
    rp_corner_list layers[RP_LAYERS];
    uint32_t revision; // rises whenever the corners change
    vec3s middle;      // of a sphere around the corners
    float radius;
    mat4s placement;
    versors rotation;
    uint32_t number; // among the ruins' meshes; set it before building
} rp_part_mesh;

// Replaces its triangles. False if there is no memory.
bool rp_part_mesh_build(rp_part_mesh *mesh, rp_client *client, uint32_t site, const uint32_t *parts,
                        size_t part_count);

// The same without a client: add each part, and then measure it.
bool rp_part_mesh_add(rp_part_mesh *mesh, uint32_t part, const rp_ruin_triangle *triangles,
                      size_t count, bool is_clear);
void rp_part_mesh_measure(rp_part_mesh *mesh);

void rp_part_mesh_place(rp_part_mesh *mesh, const rp_ruin_pose *pose);

// Leaves it empty, and ready to be built again.
void rp_part_mesh_release(rp_part_mesh *mesh);

bool rp_material_is_clear(const rp_client *client, uint32_t material);

#endif
