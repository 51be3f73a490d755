#include "render/lighting_pass.h"

#include "render/coarse.h"

void rp_lighting_pass_draw(rp_gpu *gpu, const rp_view *view, const rp_daylight_maps *daylight) {
    rp_begin_pass(gpu, "lighting");
    rp_image_begin(&view->light);
    rp_use_variant(gpu, "lighting.vert", "lighting.frag",
                   daylight->trace != NULL ? "#define TRACED\n" : "");
    rp_view_set_surfaces(view, gpu);
    rp_coarse_set_image(view, gpu);
    rp_daylight_set(daylight, gpu);
    glDepthFunc(GL_GREATER);
    glDepthMask(GL_FALSE);
    rp_draw_screen(gpu);
    glDepthMask(GL_TRUE);
    glDepthFunc(GL_LEQUAL);
}
