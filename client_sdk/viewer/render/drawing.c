#include "render/drawing.h"

rp_drawing rp_drawing_of(rp_gpu *gpu, const rp_frame *frame, rp_draw_mode mode, rp_draw_share share,
                         const mat4s *projection) {
    rp_drawing drawing = {
        .gpu = gpu, .frame = frame, .mode = mode, .share = share, .projection = *projection};
    glms_frustum_planes(*projection, drawing.planes);
    return drawing;
}

void rp_drawing_use(const rp_drawing *drawing, const char *vertex_file, const char *fragment_file) {
    rp_use(drawing->gpu, vertex_file,
           drawing->mode == RP_DRAW_SURFACES ? fragment_file : "shadow.frag");
    rp_set_matrix(drawing->gpu, "projection", &drawing->projection);
}
