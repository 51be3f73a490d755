// The GPU's copy of a set of meshes.
#ifndef RP_VIEWER_RENDER_MESH_BUFFERS_H
#define RP_VIEWER_RENDER_MESH_BUFFERS_H

#include "render/gpu.h"
#include "render/stream.h"
#include "scene/mesh.h"

typedef struct {
    GLuint array;
    GLuint buffers[2];  // of vertices and of indices
    rp_table materials; // as shaders/material.glsl reads them
    rp_table offsets;
} rp_mesh_buffer;

// It is empty when zeroed.
typedef struct {
    const rp_meshes *meshes;
    uint32_t revision;
    size_t count;
    rp_mesh_buffer items[RP_MESHES];
    GLuint textures[RP_BITMAPS];
    rp_map states[RP_BITMAPS]; // how each texture is set to be sampled
} rp_mesh_buffers;

// Copies what is new, and drops what is gone.
void rp_mesh_buffers_update(rp_mesh_buffers *buffers, const rp_meshes *meshes);

// Gives it to a sampler of the program in use.
void rp_mesh_buffers_set_map(rp_mesh_buffers *buffers, rp_gpu *gpu, const char *name, rp_map map);

// As shaders/material_rows.glsl reads it.
void rp_material_table_fill(rp_table *table, const rp_mesh_material *materials, size_t count);
void rp_mesh_buffer_copy_offsets(rp_mesh_buffer *buffer, const rp_mesh *mesh);

#endif
