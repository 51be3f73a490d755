// Draws panels and text over the finished image.
#ifndef RP_VIEWER_RENDER_OVERLAY_PASS_H
#define RP_VIEWER_RENDER_OVERLAY_PASS_H

#include "hud/canvas.h"
#include "render/gpu.h"
#include "render/stream.h"

typedef struct {
    GLuint atlas;
    rp_stream quads;
} rp_overlay_pass;

void rp_overlay_pass_create(rp_overlay_pass *pass);
void rp_overlay_pass_draw(const rp_overlay_pass *pass, rp_gpu *gpu, const rp_canvas *canvas);

#endif
