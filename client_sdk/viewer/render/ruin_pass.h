// Draws structures, standing and in pieces. Their corners share one buffer and their placements one
// table, so all that is opaque is one draw call, and all the glass another.
#ifndef RP_VIEWER_RENDER_RUIN_PASS_H
#define RP_VIEWER_RENDER_RUIN_PASS_H

#include "render/daylight.h"
#include "render/depth_order.h"
#include "render/drawing.h"

// Where a mesh is in the buffer.
typedef struct {
    GLint firsts[RP_LAYERS];
    uint32_t revision;
} rp_ruin_range;

// It is ready when zeroed.
typedef struct {
    const rp_ruins *ruins;
    rp_stream corners;
    size_t corner_count; // with those of meshes that have since changed
    size_t corner_capacity;
    rp_table placement_table;
    GLuint glass_buffer;

    // These have room for each of the ruins' meshes.
    rp_ruin_range *ranges;
    vec4s (*placements)[2];
    GLint *firsts;
    GLsizei *counts;

    // And these for each triangle of glass.
    size_t glass_capacity;
    rp_depth_entry *glass_order;
    GLuint (*glass_indices)[3];
} rp_ruin_pass;

// Prints why it fails.
bool rp_ruin_pass_load(rp_ruin_pass *pass, const rp_ruins *ruins);
void rp_ruin_pass_draw(const rp_ruin_pass *pass, const rp_drawing *drawing);

// From the back to the front, as seen from `eye`.
void rp_ruin_pass_draw_glass(const rp_ruin_pass *pass, const rp_drawing *drawing, vec3s eye,
                             const rp_daylight_maps *daylight);

// Forgets the meshes, before the ruins are emptied. It makes no call to OpenGL.
void rp_ruin_pass_clear(rp_ruin_pass *pass);

#endif
