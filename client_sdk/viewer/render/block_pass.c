#include "render/block_pass.h"

enum { BLOCK_CORNERS = 36 };

void rp_block_pass_create(rp_block_pass *pass) {
    pass->instances = rp_stream_create(0, (const GLint[]){4, 3, 3, 3, 4, 0}, 1);
}

void rp_block_pass_load(const rp_block_pass *pass, const rp_picture *picture) {
    rp_stream_fill(pass->instances, picture->blocks,
                   picture->block_count * sizeof picture->blocks[0]);
}

void rp_block_pass_draw(const rp_block_pass *pass, const rp_drawing *drawing) {
    rp_drawing_use(drawing, "block.vert", "block.frag");
    glEnable(GL_CULL_FACE);
    glBindVertexArray(pass->instances.array);
    rp_draw_arrays(drawing->gpu, GL_TRIANGLES, BLOCK_CORNERS, drawing->frame->picture->block_count);
    glDisable(GL_CULL_FACE);
}
