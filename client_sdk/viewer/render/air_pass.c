#include "render/air_pass.h"

#include "render/coarse.h"

void rp_air_pass_draw(rp_gpu *gpu, rp_view *view, const rp_daylight_maps *daylight,
                      rp_lamp_pass *lamps) {
    float shafts = gpu->quality != RP_QUALITY_LOW ? daylight->daylight.fog.shafts : 0;
    if (shafts == 0 && !rp_lamp_pass_has_beams(lamps, &view->lens)) {
        return;
    }
    rp_begin_pass(gpu, "air");
    rp_coarse_begin(view, gpu);
    rp_use_variant(gpu, "screen.vert", "shafts.frag", shafts > 0 ? "#define SHAFTS\n" : "");
    rp_view_set_surfaces(view, gpu);
    rp_coarse_set_scale(view, gpu);
    rp_daylight_set(daylight, gpu);
    rp_set_float(gpu, "shaft_strength", shafts);
    rp_draw_screen(gpu);
    rp_lamp_pass_draw_beams(lamps, gpu, view, daylight);

    rp_image_begin(&view->light);
    rp_use(gpu, "screen.vert", "air.frag");
    rp_view_set_surfaces(view, gpu);
    rp_coarse_set_image(view, gpu);
    rp_begin_blending();
    glDisable(GL_DEPTH_TEST);
    rp_draw_screen(gpu);
    glEnable(GL_DEPTH_TEST);
    rp_end_blending();
}
