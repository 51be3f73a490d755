// Inks the edges of outlined surfaces, which it finds in the G-buffer. It looks only at the parts
// of the screen where models and capsules are.
#ifndef RP_VIEWER_RENDER_OUTLINE_PASS_H
#define RP_VIEWER_RENDER_OUTLINE_PASS_H

#include "render/model_pass.h"
#include "render/view.h"

// It is ready when zeroed.
typedef struct {
    rp_stream strips;
} rp_outline_pass;

// Into the view's light.
void rp_outline_pass_draw(rp_outline_pass *pass, rp_gpu *gpu, const rp_view *view,
                          const rp_picture *picture, const rp_model_pass *models,
                          const rp_daylight_maps *daylight);

#endif
