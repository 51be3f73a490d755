#include "render/passes.h"

bool rp_sprite_pass_create(rp_sprite_pass *pass) {
    pass->program = rp_program_create("sprite.vert", "sprite.frag", false);
    pass->sprites = rp_stream_create(0, (const GLint[]){4, 3, 3, 4, 0}, 1);
    return pass->program != 0;
}

void rp_sprite_pass_draw(const rp_sprite_pass *pass, const rp_picture *picture) {
    glUseProgram(pass->program);
    rp_stream_fill(pass->sprites, picture->sprites, picture->sprite_count * sizeof(rp_sprite));
    glEnable(GL_BLEND);
    glDepthMask(GL_FALSE);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)picture->sprite_count);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}
