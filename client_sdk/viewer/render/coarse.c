#include "render/coarse.h"

static const int pixels_to_a_side[RP_QUALITIES] = {3, 2, 2};

void rp_coarse_begin(rp_view *view, rp_gpu *gpu) {
    int scale = pixels_to_a_side[gpu->quality];
    rp_extent size = {(view->light.size.width + scale - 1) / scale,
                      (view->light.size.height + scale - 1) / scale};
    rp_image_fit(&view->coarse, gpu, size, GL_RGBA16F);
    rp_image_begin(&view->coarse);
}

void rp_coarse_set_scale(const rp_view *view, rp_gpu *gpu) {
    rp_set_vec2(gpu, "coarse_size", (float)view->coarse.size.width,
                (float)view->coarse.size.height);
    rp_set_vec4(gpu, "near_plane", view->lens.planes[GLM_NEAR]);
}

void rp_coarse_set_image(const rp_view *view, rp_gpu *gpu) {
    rp_coarse_set_scale(view, gpu);
    rp_set_texture(gpu, "coarse_image", GL_TEXTURE_2D, view->coarse.texture);
}
