// A view's coarse image, for what is costly to work out and smooth to look at. Its alpha is depth,
// by which shaders/coarse.glsl enlarges it without blurring across edges.
#ifndef RP_VIEWER_RENDER_COARSE_H
#define RP_VIEWER_RENDER_COARSE_H

#include "render/view.h"

// Drawing goes to it.
void rp_coarse_begin(rp_view *view, rp_gpu *gpu);

// For a program that includes coarse.glsl: one that draws into the image, and one that reads it.
void rp_coarse_set_scale(const rp_view *view, rp_gpu *gpu);
void rp_coarse_set_image(const rp_view *view, rp_gpu *gpu);

#endif
