#include "render/sky_pass.h"

void rp_sky_pass_draw(rp_gpu *gpu, const rp_daylight_maps *daylight) {
    rp_begin_pass(gpu, "sky");
    rp_use(gpu, "screen.vert", "sky.frag");
    rp_daylight_set(daylight, gpu);
    rp_draw_screen(gpu);
}
