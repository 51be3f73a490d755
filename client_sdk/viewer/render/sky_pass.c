#include "render/sky_pass.h"

void rp_sky_pass_draw(rp_gpu *gpu, const rp_daylight_maps *daylight) {
    const rp_sky *sky = &daylight->daylight.sky;
    rp_begin_pass(gpu, "sky");
    rp_use_variant(gpu, "lighting.vert", "sky.frag",
                   daylight->daylight.is_night ? "#define NIGHT\n" : "");
    rp_daylight_set(daylight, gpu);
    rp_set_texture(gpu, "cloud_shapes", GL_TEXTURE_2D, daylight->clouds);
    rp_set_float(gpu, "cloud_cover", sky->clouds);
    rp_set_float(gpu, "wind", sky->wind);
    rp_set_float(gpu, "starlight", sky->stars);
    rp_draw_screen(gpu);
}
