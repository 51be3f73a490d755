// Draws the faces of the stage's screens into a view's light, and finds which the player sees.
#ifndef RP_VIEWER_RENDER_PANEL_PASS_H
#define RP_VIEWER_RENDER_PANEL_PASS_H

#include "render/daylight.h"
#include "render/frame.h"
#include "render/view.h"

typedef struct {
    GLuint query;
    bool is_asked; // the query has an answer to come
    bool is_hidden;
} rp_panel_sight;

// It is ready when zeroed.
typedef struct {
    const rp_view *players_view;
    rp_image pictures[RP_MOST_FEEDS]; // linear, with mipmaps
    bool has_picture[RP_MOST_FEEDS];
    rp_panel_sight sights[RP_MOST_PANELS];
} rp_panel_pass;

// Whether one of the feed's panels faces the frame's lens, lies within its field, and was not
// wholly hidden when last drawn.
bool rp_panel_pass_shows(rp_panel_pass *pass, const rp_frame *frame, size_t feed);

// They leave an alpha of 0 in the light.
void rp_panel_pass_draw(rp_panel_pass *pass, rp_gpu *gpu, const rp_frame *frame,
                        const rp_view *view, const rp_daylight_maps *daylight);

#endif
