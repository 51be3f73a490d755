// Draws the stands that a crowd sits on, in one call.
#ifndef RP_VIEWER_RENDER_STAND_PASS_H
#define RP_VIEWER_RENDER_STAND_PASS_H

#include "render/drawing.h"

// It is empty when zeroed.
typedef struct {
    rp_stream stream;
    size_t shell_vertices; // walls, and a slope under the steps; they come first
    size_t vertex_count;
} rp_stand_pass;

// Prints why it fails.
bool rp_stand_pass_load(rp_stand_pass *pass, const rp_crowd *crowd);
void rp_stand_pass_draw(const rp_stand_pass *pass, const rp_drawing *drawing, bool has_steps);

#endif
