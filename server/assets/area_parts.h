// What the files of the export share.
#ifndef RP_ASSETS_AREA_PARTS_H
#define RP_ASSETS_AREA_PARTS_H

#include "assets/area.h"
#include "glb/glb.h"
#include "riposte/client.h"

// In the level's space.
typedef struct {
    rp_vec3 position;
    rp_vec3 normal;
    float colour[3]; // linear
    float uv[2];
} rp_area_vertex;

// Three for each.
typedef RP_LIST(rp_area_vertex) rp_area_triangles;

typedef struct {
    const rp_area_request *request;
    rp_content content;
    rp_art *art;
    const rp_value *surfaces; // art/materials.json
    rp_glb glb;
    RP_LIST(const void *) images; // the bytes that each was made of
    rp_names textures;            // by image and wrapping
    rp_names materials;           // by their JSON
} rp_area;

// A node, which is made with its first triangle.
typedef struct {
    const char *name;
    cJSON *mesh;
} rp_area_node;

// Adds as much of a triangle as lies in the box.
void rp_area_add_clipped(const rp_area *area, rp_area_triangles *triangles,
                         const rp_area_vertex corners[3]);
bool rp_area_touches(const rp_area *area, const rp_area_triangles *triangles);

// Writes them as a primitive of the node, and empties the list.
void rp_area_write(rp_area *area, rp_area_node *node, rp_area_triangles *triangles,
                   uint32_t material);

// A material as a model has it, with its entry in art/materials.json and then `changes`, which may
// be NULL.
uint32_t rp_area_material(rp_area *area, const rp_art_material *material, const rp_value *changes);
rp_art_material rp_area_plain_material(const char *name);
void rp_area_linear_colour(uint32_t colour, float *channels);

// `settings` is a prop, or NULL for a model of the level, which is cut to the box.
void rp_area_add_model(rp_area *area, const rp_value *path, rp_matrix placement,
                       const rp_value *settings);
void rp_area_add_props(rp_area *area, const rp_value *props);

// Flat, and white.
void rp_area_make_triangle(rp_area_vertex *corners, const rp_vec3 *positions);

#endif
