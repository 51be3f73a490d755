// Fills what nothing opaque covers.
#ifndef RP_VIEWER_RENDER_SKY_PASS_H
#define RP_VIEWER_RENDER_SKY_PASS_H

#include "render/daylight.h"

void rp_sky_pass_draw(rp_gpu *gpu, const rp_daylight_maps *daylight);

#endif
