#include "render/passes.h"

bool rp_sprite_pass_create(rp_sprite_pass *pass) {
    pass->program = rp_program_create("sprite.vert", "sprite.frag", false);
    pass->sprites = rp_stream_create(0, (const GLint[]){4, 3, 3, 4, 0}, 1);
    return pass->program != 0;
}

static void draw(const rp_sprite_pass *pass, const rp_sprite *sprites, size_t count) {
    rp_stream_fill(pass->sprites, sprites, count * sizeof *sprites);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)count);
}

void rp_sprite_pass_draw(const rp_sprite_pass *pass, const rp_picture *picture) {
    glUseProgram(pass->program);
    glEnable(GL_BLEND);
    glDepthMask(GL_FALSE);
    draw(pass, picture->sprites, picture->sprite_count);
    glDisable(GL_DEPTH_TEST);
    draw(pass, picture->guides, picture->guide_count);
    glEnable(GL_DEPTH_TEST);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}
