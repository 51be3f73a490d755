// Draws chips of debris, each as a lopsided octahedron, in one call.
#ifndef RP_VIEWER_RENDER_CHIP_PASS_H
#define RP_VIEWER_RENDER_CHIP_PASS_H

#include "render/drawing.h"

// It is ready when zeroed.
typedef struct {
    rp_table chips;
} rp_chip_pass;

void rp_chip_pass_load(rp_chip_pass *pass, const rp_effects *effects);
void rp_chip_pass_draw(const rp_chip_pass *pass, const rp_drawing *drawing);

#endif
