// Draws the picture's blocks.
#ifndef RP_VIEWER_RENDER_BLOCK_PASS_H
#define RP_VIEWER_RENDER_BLOCK_PASS_H

#include "render/drawing.h"

typedef struct {
    rp_stream instances;
} rp_block_pass;

void rp_block_pass_create(rp_block_pass *pass);
void rp_block_pass_load(const rp_block_pass *pass, const rp_picture *picture);
void rp_block_pass_draw(const rp_block_pass *pass, const rp_drawing *drawing);

#endif
