// Light that is seen in the air: the sun's shafts, and the beams of lamps.
#ifndef RP_VIEWER_RENDER_AIR_PASS_H
#define RP_VIEWER_RENDER_AIR_PASS_H

#include "render/lamp_pass.h"

// Adds it to the view's light, to which drawing then goes.
void rp_air_pass_draw(rp_gpu *gpu, rp_view *view, const rp_daylight_maps *daylight,
                      rp_lamp_pass *lamps);

#endif
