// Blends decals into the albedo of whatever is in a view's G-buffer so far.
#ifndef RP_VIEWER_RENDER_DECAL_PASS_H
#define RP_VIEWER_RENDER_DECAL_PASS_H

#include "render/stamps.h"
#include "render/stream.h"
#include "render/view.h"

// It is ready when zeroed.
typedef struct {
    rp_stream decals;
} rp_decal_pass;

// Afterwards drawing goes to the G-buffer again.
void rp_decal_pass_draw(rp_decal_pass *pass, rp_gpu *gpu, const rp_effects *effects,
                        const rp_view *view, const rp_stamp_sheet *stamps);

#endif
