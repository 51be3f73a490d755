// Draws particles and ribbons, from the back to the front, in one call.
#ifndef RP_VIEWER_RENDER_PARTICLE_PASS_H
#define RP_VIEWER_RENDER_PARTICLE_PASS_H

#include "render/daylight.h"
#include "render/depth_order.h"
#include "render/stamps.h"
#include "render/stream.h"
#include "render/view.h"

// It is ready when zeroed.
typedef struct {
    rp_table table;
    rp_depth_entry order[RP_PICTURE_PARTICLES];
    rp_particle sorted[RP_PICTURE_PARTICLES];
} rp_particle_pass;

void rp_particle_pass_draw(rp_particle_pass *pass, rp_gpu *gpu, const rp_effects *effects,
                           const rp_view *view, const rp_stamp_sheet *stamps,
                           const rp_daylight_maps *daylight);

#endif
