// Draws structures, standing and in pieces.
#ifndef RP_VIEWER_RENDER_RUIN_PASS_H
#define RP_VIEWER_RENDER_RUIN_PASS_H

#include "render/daylight.h"
#include "render/drawing.h"

typedef struct {
    rp_stream layers[RP_LAYERS];
    uint32_t revision;
} rp_ruin_buffers;

// It is ready when zeroed.
typedef struct {
    rp_ruin_buffers *buffers; // for each of the ruins' meshes
    const rp_ruins *ruins;
} rp_ruin_pass;

// Prints why it fails.
bool rp_ruin_pass_load(rp_ruin_pass *pass, const rp_ruins *ruins);
void rp_ruin_pass_draw(const rp_ruin_pass *pass, const rp_drawing *drawing);
void rp_ruin_pass_draw_glass(const rp_ruin_pass *pass, const rp_drawing *drawing,
                             const rp_daylight_maps *daylight);

// Before the ruins that it last loaded are emptied.
void rp_ruin_pass_clear(rp_ruin_pass *pass);
void rp_ruin_pass_release(rp_ruin_pass *pass);

#endif
