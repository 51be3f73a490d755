// How far nearby surfaces keep the sky's light from each pixel.
#ifndef RP_VIEWER_RENDER_OCCLUSION_PASS_H
#define RP_VIEWER_RENDER_OCCLUSION_PASS_H

#include "render/view.h"

// Into the view's coarse image. The low preset has none.
void rp_occlusion_pass_draw(rp_gpu *gpu, rp_view *view);

#endif
