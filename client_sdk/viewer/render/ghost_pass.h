// Translucent shapes with bright rims, seen through everything.
#ifndef RP_VIEWER_RENDER_GHOST_PASS_H
#define RP_VIEWER_RENDER_GHOST_PASS_H

#include "render/gpu.h"
#include "render/inspection.h"
#include "render/stream.h"

// It is ready when zeroed.
typedef struct {
    rp_stream shapes;
} rp_ghost_pass;

// Into the finished image.
void rp_ghost_pass_draw(rp_ghost_pass *pass, rp_gpu *gpu, const rp_inspection *inspection);

#endif
