// One drawing of what is opaque: into a shadow map, or into a view's G-buffer.
#ifndef RP_VIEWER_RENDER_DRAWING_H
#define RP_VIEWER_RENDER_DRAWING_H

#include "render/frame.h"
#include "render/stream.h"

typedef enum { RP_DRAW_DEPTH, RP_DRAW_SURFACES } rp_draw_mode;

// What stands still is the level and its structures.
typedef enum { RP_DRAW_STILL = 1, RP_DRAW_MOVING = 2, RP_DRAW_ALL = 3 } rp_draw_share;

typedef struct {
    rp_gpu *gpu;
    const rp_frame *frame;
    rp_draw_mode mode;
    rp_draw_share share;
    mat4s projection;
    vec4s planes[6];
} rp_drawing;

rp_drawing rp_drawing_of(rp_gpu *gpu, const rp_frame *frame, rp_draw_mode mode, rp_draw_share share,
                         const mat4s *projection);

// Uses the fragment shader only if surfaces are drawn, and sets `projection`.
void rp_drawing_use(const rp_drawing *drawing, const char *vertex_file, const char *fragment_file);

#endif
