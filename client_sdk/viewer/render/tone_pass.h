// Turns unbounded light into colours that a display can show.
#ifndef RP_VIEWER_RENDER_TONE_PASS_H
#define RP_VIEWER_RENDER_TONE_PASS_H

#include "render/image.h"

void rp_tone_pass_draw(rp_gpu *gpu, const rp_image *light, const rp_image *target);

#endif
