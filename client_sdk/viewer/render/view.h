// The world as one lens sees it: the G-buffer, and the light that is worked out from it. The
// player's eye, a mirror and a second camera each have one.
#ifndef RP_VIEWER_RENDER_VIEW_H
#define RP_VIEWER_RENDER_VIEW_H

#include "render/image.h"
#include "scene/lens.h"

// It is ready to begin when zeroed.
typedef struct {
    rp_lens lens;
    rp_image albedo; // these two are the G-buffer, as shaders/gbuffer.glsl lays it out
    rp_image traits;
    rp_image light;  // linear, and unbounded; its framebuffer has the depth too
    rp_image coarse; // see coarse.h
    GLuint depth;
    GLuint surfaces; // the framebuffer of the G-buffer and the depth
    GLuint block;    // View, in shaders/common.glsl
} rp_view;

// Makes it the view that shaders see, and clears its G-buffer, to which drawing then goes.
void rp_view_begin(rp_view *view, rp_gpu *gpu, const rp_lens *lens, rp_extent size, float seconds);

// For a program that includes gbuffer.glsl.
void rp_view_set_surfaces(const rp_view *view, rp_gpu *gpu);

#endif
