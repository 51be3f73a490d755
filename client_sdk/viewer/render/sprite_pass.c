#include "render/sprite_pass.h"

void rp_sprite_pass_create(rp_sprite_pass *pass) {
    pass->sprites = rp_stream_create(0, (const GLint[]){4, 3, 3, 4, 0}, 1);
}

static void draw(const rp_sprite_pass *pass, rp_gpu *gpu, const rp_sprite *sprites, size_t count,
                 const char *defines) {
    if (count == 0) {
        return;
    }
    rp_begin_pass(gpu, "sprites");
    rp_use_variant(gpu, "sprite.vert", "sprite.frag", defines);
    rp_stream_fill(pass->sprites, sprites, count * sizeof *sprites);
    glEnable(GL_BLEND);
    glDepthMask(GL_FALSE);
    rp_draw_arrays(gpu, GL_TRIANGLE_STRIP, 4, count);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

void rp_sprite_pass_draw(const rp_sprite_pass *pass, rp_gpu *gpu, const rp_picture *picture) {
    draw(pass, gpu, picture->sprites, picture->sprite_count, "");
}

void rp_sprite_pass_draw_guides(const rp_sprite_pass *pass, rp_gpu *gpu,
                                const rp_picture *picture) {
    draw(pass, gpu, picture->guides, picture->guide_count, "#define IS_GUIDE\n");
}
