#include "render/ghost_pass.h"

enum { CUBE_STRIP_VERTICES = 14 };

void rp_ghost_pass_draw(rp_ghost_pass *pass, rp_gpu *gpu, const rp_inspection *inspection) {
    if (inspection->shape_count == 0) {
        return;
    }
    if (pass->shapes.array == 0) {
        pass->shapes = rp_stream_create(0, (const GLint[]){4, 4, 3, 4, 0}, 1);
    }
    rp_begin_pass(gpu, "debug");
    rp_use(gpu, "ghost.vert", "ghost.frag");
    rp_stream_fill(pass->shapes, inspection->shapes,
                   inspection->shape_count * sizeof(rp_ghost_shape));
    glEnable(GL_BLEND);
    glEnable(GL_CULL_FACE);
    rp_draw_arrays(gpu, GL_TRIANGLE_STRIP, CUBE_STRIP_VERTICES, inspection->shape_count);
    glDisable(GL_CULL_FACE);
    glDisable(GL_BLEND);
}
