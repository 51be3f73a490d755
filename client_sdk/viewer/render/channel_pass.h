// Shows the G-buffer.
#ifndef RP_VIEWER_RENDER_CHANNEL_PASS_H
#define RP_VIEWER_RENDER_CHANNEL_PASS_H

#include "render/inspection.h"
#include "render/view.h"

// Over all of the image that is being drawn, which may differ in size from the view.
void rp_channel_pass_draw(rp_gpu *gpu, const rp_view *view, const rp_inspection *inspection);

#endif
