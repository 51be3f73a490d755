// Pictures of a baked mesh, from each side and at each moment of each clip.
#ifndef RP_VIEWER_RENDER_IMPOSTORS_H
#define RP_VIEWER_RENDER_IMPOSTORS_H

#include "render/baked_mesh.h"
#include "render/image.h"

// Fills the atlas, as shaders/impostors.glsl lays it out. It changes the framebuffer.
void rp_impostors_bake(rp_image *atlas, rp_gpu *gpu, const rp_baked_mesh *mesh);

// For a program that includes impostors.glsl.
void rp_impostors_set_bounds(rp_gpu *gpu, const rp_baked_shape *shape);

#endif
