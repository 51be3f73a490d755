#include "render/bloom_pass.h"

enum { LEAST_ROWS = 8 };

// Taller levels add nothing to the glow, so that it is about as wide at every size.
static const struct {
    int first_divisor;
    int most_glowing_rows;
} presets[RP_QUALITIES] = {{4, 64}, {2, 256}, {2, 256}};

static void shrink(rp_gpu *gpu, const rp_image *source, rp_image *level, int divisor) {
    rp_image_fit(level, gpu, rp_extent_scaled(source->size, 1 / (float)divisor), GL_RGBA16F);
    rp_image_filter(level, gpu, source);
}

static size_t descend(rp_bloom_pass *pass, rp_gpu *gpu, const rp_post *post,
                      const rp_image *light) {
    rp_use(gpu, "screen.vert", "bloom_pick.frag");
    rp_set_float(gpu, "exposure", post->exposure);
    rp_set_float(gpu, "threshold", post->bloom_threshold);
    shrink(gpu, light, &pass->levels[0], presets[gpu->quality].first_divisor);
    rp_use(gpu, "screen.vert", "bloom_spread.frag");
    rp_set_float(gpu, "share", 1);
    size_t last = 0;
    while (last + 1 < RP_BLOOM_LEVELS && pass->levels[last].size.height >= 2 * LEAST_ROWS) {
        shrink(gpu, &pass->levels[last], &pass->levels[last + 1], 2);
        last++;
    }
    return last;
}

const rp_image *rp_bloom_pass_draw(rp_bloom_pass *pass, rp_gpu *gpu, const rp_post *post,
                                   const rp_image *light) {
    if (post->bloom_strength == 0 ||
        (gpu->quality == RP_QUALITY_LOW && !post->is_bloom_essential)) {
        return NULL;
    }
    rp_begin_pass(gpu, "bloom");
    size_t index = descend(pass, gpu, post, light);
    int most_rows = presets[gpu->quality].most_glowing_rows;
    rp_begin_blending();
    for (; index > 0 && pass->levels[index - 1].size.height <= most_rows; index--) {
        rp_set_float(gpu, "share", post->bloom_spread);
        rp_image_filter(&pass->levels[index - 1], gpu, &pass->levels[index]);
    }
    rp_end_blending();
    return &pass->levels[index];
}
