// Keeps up the pictures that the stage's screens show. A picture is always a copy, so no image is
// read while it is drawn into.
#ifndef RP_VIEWER_RENDER_FEEDS_H
#define RP_VIEWER_RENDER_FEEDS_H

#include "render/world.h"

typedef struct {
    float taken_seconds;
    float due_seconds;
    rp_actor_id subject; // at which a camera last aimed
    vec3s aim;
    rp_view view;
} rp_feed_state;

// It is ready when zeroed.
typedef struct {
    uint32_t revision; // of the stage
    rp_feed_state states[RP_MOST_FEEDS];
} rp_feeds;

// Before the player's view is drawn: draws the camera that has waited longest, if one is due.
void rp_feeds_film(rp_feeds *feeds, rp_world_passes *world, rp_gpu *gpu, const rp_frame *frame);

// After it has been finished, and before the HUD: copies it for the frames to come.
void rp_feeds_copy(rp_feeds *feeds, rp_panel_pass *panels, rp_gpu *gpu, const rp_frame *frame,
                   const rp_image *finished);

#endif
