#include "render/smoothing_pass.h"

// Morphological anti-aliasing: find the edges, follow each to its ends to see how the true outline
// crosses its pixels, and blend by the areas that it cuts off.
static void draw_finely(rp_smoothing_pass *pass, rp_gpu *gpu, const rp_image *source,
                        const rp_image *target) {
    rp_image_fit(&pass->edges, gpu, source->size, GL_RG8);
    rp_image_fit(&pass->shares, gpu, source->size, GL_RGBA8);
    rp_use(gpu, "screen.vert", "smooth_edges.frag");
    rp_image_filter(&pass->edges, gpu, source);
    rp_use(gpu, "screen.vert", "smooth_shares.frag");
    rp_image_filter(&pass->shares, gpu, &pass->edges);
    rp_use(gpu, "screen.vert", "smooth_blend.frag");
    rp_set_texture(gpu, "share_image", GL_TEXTURE_2D, pass->shares.texture);
    rp_image_filter(target, gpu, source);
}

void rp_smoothing_pass_draw(rp_smoothing_pass *pass, rp_gpu *gpu, rp_smoothing kind,
                            const rp_image *source, const rp_image *target) {
    rp_begin_pass(gpu, "anti-aliasing");
    if (kind == RP_SMOOTHING_FINE) {
        draw_finely(pass, gpu, source, target);
        return;
    }
    rp_use(gpu, "screen.vert", "smooth_fast.frag");
    rp_image_filter(target, gpu, source);
}
