#include "render/focus_pass.h"

static void draw_half(rp_image *target, rp_gpu *gpu, const rp_view *view, const rp_image *source) {
    rp_image_fit(target, gpu, rp_extent_scaled(view->light.size, 0.5F), GL_RGBA16F);
    rp_image_filter(target, gpu, source);
}

// The light's alpha is kept: it marks the screens.
static void merge(const rp_focus_pass *pass, rp_gpu *gpu, const rp_view *view, bool blurs_before) {
    rp_image_begin(&view->light);
    rp_use_variant(gpu, "screen.vert", "focus_merge.frag",
                   blurs_before ? "#define BLURS_BEFORE\n" : "");
    rp_view_set_surfaces(view, gpu);
    rp_set_texture(gpu, "behind_image", GL_TEXTURE_2D, pass->behind.texture);
    rp_set_texture(gpu, "before_image", GL_TEXTURE_2D, pass->before.texture);
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_FALSE);
    rp_draw_screen(gpu);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDisable(GL_BLEND);
    glEnable(GL_DEPTH_TEST);
}

void rp_focus_pass_draw(rp_focus_pass *pass, rp_gpu *gpu, const rp_view *view) {
    const rp_focus *focus = &view->lens.focus;
    if (focus->blur <= 0) {
        return;
    }
    rp_begin_pass(gpu, "focus");
    rp_use(gpu, "screen.vert", "focus_circles.frag");
    rp_view_set_surfaces(view, gpu);
    draw_half(&pass->circles, gpu, view, &view->light);
    rp_use(gpu, "screen.vert", "focus_behind.frag");
    draw_half(&pass->behind, gpu, view, &pass->circles);
    bool blurs_before = focus->sharp_from > RP_NEAR_METRES;
    if (blurs_before) {
        rp_use(gpu, "screen.vert", "focus_before.frag");
        draw_half(&pass->before, gpu, view, &pass->circles);
    }
    merge(pass, gpu, view, blurs_before);
}
