// Depth of field for what is opaque. What is translucent comes later, and uses shaders/focus.glsl.
#ifndef RP_VIEWER_RENDER_FOCUS_PASS_H
#define RP_VIEWER_RENDER_FOCUS_PASS_H

#include "render/view.h"

// It is ready when zeroed. The images have half the view's size.
typedef struct {
    rp_image circles; // light, and the radius of its blur
    rp_image behind;
    rp_image before;
} rp_focus_pass;

// Blurs the view's light as its lens says, and leaves that as the image being drawn.
void rp_focus_pass_draw(rp_focus_pass *pass, rp_gpu *gpu, const rp_view *view);

#endif
