// Draws the world into views. What they share is drawn once a frame.
#ifndef RP_VIEWER_RENDER_WORLD_H
#define RP_VIEWER_RENDER_WORLD_H

#include "render/crowd_pass.h"
#include "render/decal_pass.h"
#include "render/flock_pass.h"
#include "render/lamp_pass.h"
#include "render/mirror_pass.h"
#include "render/outline_pass.h"
#include "render/panel_pass.h"
#include "render/particle_pass.h"
#include "render/solids.h"
#include "render/sprite_pass.h"
#include "render/trace_pass.h"
#include "render/view.h"

typedef struct {
    rp_solids solids;
    rp_crowd_pass crowd;
    rp_flock_pass flocks;
    rp_daylight_maps daylight;
    rp_lamp_pass lamps;
    rp_trace_pass trace;
    rp_mirror_pass mirrors;
    rp_outline_pass outlines;
    rp_sprite_pass sprites;
    rp_panel_pass panels;
    rp_stamp_sheet stamps;
    rp_decal_pass decals;
    rp_particle_pass particles;
} rp_world_passes;

void rp_world_passes_create(rp_world_passes *world);

// Once a frame, before any view. Prints why it fails.
bool rp_world_prepare(rp_world_passes *world, rp_gpu *gpu, const rp_frame *frame);

// Begins the view, and fills its G-buffer and its light with what is opaque and the sky.
void rp_world_draw_opaque(rp_world_passes *world, rp_gpu *gpu, const rp_frame *frame, rp_view *view,
                          const rp_lens *lens, rp_extent size);

// Blends the rest, with premultiplied colour, into the image that is being drawn. That must have
// the view's depth.
void rp_world_draw_translucent(rp_world_passes *world, rp_gpu *gpu, const rp_frame *frame,
                               const rp_view *view);

#endif
