// Brings a tone-mapped image to the size that is shown.
#ifndef RP_VIEWER_RENDER_RESIZE_PASS_H
#define RP_VIEWER_RENDER_RESIZE_PASS_H

#include "render/image.h"

void rp_resize_pass_draw(rp_gpu *gpu, const rp_image *source, const rp_image *target);

#endif
