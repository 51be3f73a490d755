#include "render/passes.h"

bool rp_sky_pass_create(rp_sky_pass *pass) {
    pass->program = rp_program_create("sky.vert", "sky.frag", false);
    glGenVertexArrays(1, &pass->array);
    return pass->program != 0;
}

void rp_sky_pass_draw(const rp_sky_pass *pass) {
    glUseProgram(pass->program);
    glBindVertexArray(pass->array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}
