// From a view's light to the finished image: bloom, tone, grade, anti-aliasing and size.
#ifndef RP_VIEWER_RENDER_POST_PASSES_H
#define RP_VIEWER_RENDER_POST_PASSES_H

#include "render/bloom_pass.h"
#include "render/focus_pass.h"
#include "render/frame.h"
#include "render/smoothing_pass.h"

// It is ready when zeroed.
typedef struct {
    rp_focus_pass focus;
    rp_bloom_pass bloom;
    rp_smoothing_pass smoothing;
    rp_image toned;
    rp_image smoothed;
} rp_post_passes;

// The stage's settings, with the player's wishes.
rp_post rp_frame_post(const rp_frame *frame);

// The lens, with its focus, and the size at which the world is drawn for the player.
rp_lens rp_frame_lens(const rp_frame *frame);
rp_extent rp_frame_world_size(const rp_frame *frame);

void rp_post_passes_draw(rp_post_passes *passes, rp_gpu *gpu, const rp_frame *frame,
                         const rp_image *light, const rp_image *finished);

#endif
