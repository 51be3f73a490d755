// Lights a view's G-buffer with the sun and the sky.
#ifndef RP_VIEWER_RENDER_LIGHTING_PASS_H
#define RP_VIEWER_RENDER_LIGHTING_PASS_H

#include "render/daylight.h"
#include "render/view.h"

void rp_lighting_pass_draw(rp_gpu *gpu, const rp_view *view, const rp_daylight_maps *daylight);

#endif
