#include "render/occlusion_pass.h"

#include "render/coarse.h"

void rp_occlusion_pass_draw(rp_gpu *gpu, rp_view *view) {
    if (gpu->quality == RP_QUALITY_LOW) {
        return;
    }
    rp_begin_pass(gpu, "occlusion");
    rp_coarse_begin(view, gpu);
    rp_use(gpu, "screen.vert", "occlusion.frag");
    rp_view_set_surfaces(view, gpu);
    rp_draw_screen(gpu);
}
