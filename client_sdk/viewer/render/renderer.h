// Runs the passes. It never uses a client, so the connection goes on while it works. Its OpenGL
// objects last as long as the context.
#ifndef RP_VIEWER_RENDER_RENDERER_H
#define RP_VIEWER_RENDER_RENDERER_H

#include "movie/decoder.h"
#include "render/feeds.h"
#include "render/ghost_pass.h"
#include "render/overlay_pass.h"
#include "render/post_passes.h"
#include "render/world.h"

typedef struct {
    rp_gpu gpu;
    rp_world_passes world;
    rp_view view;
    rp_feeds feeds;
    rp_post_passes post;
    rp_ghost_pass ghosts;
    rp_overlay_pass overlay;
    rp_image still;

    // Unlike a window's, it has the size that was asked for, and can be read back when something
    // covers the window.
    rp_image finished;
} rp_renderer;

// It must be zeroed.
void rp_renderer_create(rp_renderer *renderer, rp_quality quality);
void rp_renderer_release(rp_renderer *renderer);

// Prints why it fails.
bool rp_renderer_draw(rp_renderer *renderer, const rp_frame *frame);

// Likewise, with a frame of a movie in the place of the world.
bool rp_renderer_draw_still(rp_renderer *renderer, const rp_frame *frame, const rp_still *still);

#endif
