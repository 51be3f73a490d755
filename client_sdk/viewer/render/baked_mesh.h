// A model and its vertex-animation texture, on the GPU.
#ifndef RP_VIEWER_RENDER_BAKED_MESH_H
#define RP_VIEWER_RENDER_BAKED_MESH_H

#include "render/gpu.h"
#include "scene/baking.h"

// It is empty when zeroed.
typedef struct {
    rp_baked_shape shape;
    GLuint array;
    GLuint buffers[2];
    GLuint frames;
} rp_baked_mesh;

// Replaces what it held. Prints why it fails.
bool rp_baked_mesh_load(rp_baked_mesh *mesh, rp_art *art, const rp_troupe *troupe);
void rp_baked_mesh_clear(rp_baked_mesh *mesh);

// With a program that includes baked.glsl.
void rp_baked_mesh_draw(const rp_baked_mesh *mesh, rp_gpu *gpu, size_t instances);

#endif
