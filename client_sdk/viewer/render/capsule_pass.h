// Draws the picture's capsules, each as round as its size on the screen needs.
#ifndef RP_VIEWER_RENDER_CAPSULE_PASS_H
#define RP_VIEWER_RENDER_CAPSULE_PASS_H

#include "render/drawing.h"

enum { RP_CAPSULE_DETAILS = 4 };

typedef struct {
    rp_stream instances;
    size_t index_count;
} rp_capsule_batch;

typedef struct {
    rp_capsule_batch batches[RP_CAPSULE_DETAILS];
    rp_drawn_capsule chosen[RP_PICTURE_CAPSULES];
} rp_capsule_pass;

void rp_capsule_pass_create(rp_capsule_pass *pass);
void rp_capsule_pass_draw(rp_capsule_pass *pass, const rp_drawing *drawing);

#endif
