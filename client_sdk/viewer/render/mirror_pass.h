// Planar reflections. The mirrors that fill most of the player's view each get a view of their own,
// and the others reflect only the sky.
#ifndef RP_VIEWER_RENDER_MIRROR_PASS_H
#define RP_VIEWER_RENDER_MIRROR_PASS_H

#include "render/daylight.h"
#include "render/view.h"

enum { RP_MOST_REFLECTIONS = 4 };

typedef struct {
    const rp_mirror *mirror;
    rp_lens lens;
    rp_extent size;
    rp_view view;
} rp_reflection;

// It is ready when zeroed.
typedef struct {
    size_t count;
    rp_reflection reflections[RP_MOST_REFLECTIONS];
} rp_mirror_pass;

// Once a frame. The caller then draws each reflection's view.
void rp_mirror_pass_plan(rp_mirror_pass *pass, rp_quality quality, const rp_frame *frame);

// Blends the mirrors into the view's light, which is being drawn.
void rp_mirror_pass_draw(const rp_mirror_pass *pass, rp_gpu *gpu, const rp_frame *frame,
                         const rp_view *view, const rp_daylight_maps *daylight);

#endif
