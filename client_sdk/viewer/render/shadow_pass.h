// Draws the sun's shadow maps.
#ifndef RP_VIEWER_RENDER_SHADOW_PASS_H
#define RP_VIEWER_RENDER_SHADOW_PASS_H

#include "render/daylight.h"
#include "render/solids.h"

void rp_shadow_pass_draw(rp_daylight_maps *daylight, rp_gpu *gpu, const rp_frame *frame,
                         rp_solids *solids);

#endif
