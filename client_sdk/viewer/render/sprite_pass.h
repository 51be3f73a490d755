// Draws the picture's sprites.
#ifndef RP_VIEWER_RENDER_SPRITE_PASS_H
#define RP_VIEWER_RENDER_SPRITE_PASS_H

#include "render/frame.h"
#include "render/stream.h"

typedef struct {
    rp_stream sprites;
} rp_sprite_pass;

void rp_sprite_pass_create(rp_sprite_pass *pass);

// Into a view's light.
void rp_sprite_pass_draw(const rp_sprite_pass *pass, rp_gpu *gpu, const rp_picture *picture);

// Into the finished image.
void rp_sprite_pass_draw_guides(const rp_sprite_pass *pass, rp_gpu *gpu, const rp_picture *picture);

#endif
