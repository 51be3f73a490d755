#include "render/passes.h"

enum { BLOCK_CORNERS = 36 };

bool rp_block_pass_create(rp_block_pass *pass, bool is_fine) {
    pass->programs[RP_DRAW_DEPTH] = rp_program_create("block.vert", "shadow.frag", false);
    pass->programs[RP_DRAW_LIT] = rp_program_create("block.vert", "figure.frag", is_fine);
    pass->instances = rp_stream_create(0, (const GLint[]){4, 3, 3, 3, 4, 0}, 1);
    return pass->programs[RP_DRAW_DEPTH] != 0 && pass->programs[RP_DRAW_LIT] != 0;
}

void rp_block_pass_load(rp_block_pass *pass, const rp_picture *picture) {
    rp_stream_fill(pass->instances, picture->blocks,
                   picture->block_count * sizeof picture->blocks[0]);
    pass->instance_count = (GLsizei)picture->block_count;
}

void rp_block_pass_draw(const rp_block_pass *pass, rp_draw_mode mode, const mat4s *projection) {
    GLuint program = pass->programs[mode];
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "projection"), 1, GL_FALSE,
                       projection->raw[0]);
    glEnable(GL_CULL_FACE);
    glBindVertexArray(pass->instances.array);
    glDrawArraysInstanced(GL_TRIANGLES, 0, BLOCK_CORNERS, pass->instance_count);
    glDisable(GL_CULL_FACE);
}
