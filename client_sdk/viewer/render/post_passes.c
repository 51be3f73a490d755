#include "render/post_passes.h"

#include "render/resize_pass.h"
#include "render/tone_pass.h"

enum { MOST_SIDE = 8192, MOST_SUPERSAMPLED_PIXELS = 7680 * 4320 };

static const rp_smoothing suited_smoothing[RP_QUALITIES] = {RP_SMOOTHING_OFF, RP_SMOOTHING_FAST,
                                                            RP_SMOOTHING_FINE};

rp_post rp_frame_post(const rp_frame *frame) {
    return rp_post_wished(frame->stage->post, &frame->post_wishes);
}

rp_lens rp_frame_lens(const rp_frame *frame) {
    rp_lens lens = frame->lens;
    if (lens.focus.blur <= 0) {
        rp_post post = rp_frame_post(frame);
        lens.focus = rp_post_focus(&post, frame->focus_metres);
    }
    return lens;
}

static bool can_be_drawn(rp_extent size) {
    return size.width <= MOST_SIDE && size.height <= MOST_SIDE &&
           size.width * size.height <= MOST_SUPERSAMPLED_PIXELS;
}

rp_extent rp_frame_world_size(const rp_frame *frame) {
    int factor = frame->post_wishes.supersampling > 1 ? frame->post_wishes.supersampling : 1;
    while (factor > 1 && !can_be_drawn(rp_extent_scaled(frame->size, (float)factor))) {
        factor--;
    }
    return rp_extent_scaled(frame->size, (float)factor * (1 - frame->shrinkage));
}

// The last step draws straight into the finished image.
static const rp_image *next_image(rp_image *spare, rp_gpu *gpu, rp_extent size, bool is_last,
                                  const rp_image *finished) {
    if (is_last) {
        return finished;
    }
    rp_image_fit(spare, gpu, size, GL_RGBA8);
    return spare;
}

void rp_post_passes_draw(rp_post_passes *passes, rp_gpu *gpu, const rp_frame *frame,
                         const rp_image *light, const rp_image *finished) {
    rp_post post = rp_frame_post(frame);
    rp_smoothing smoothing =
        post.smoothing == RP_SMOOTHING_AUTO ? suited_smoothing[gpu->quality] : post.smoothing;
    bool smooths = smoothing != RP_SMOOTHING_OFF;
    rp_extent size = light->size;
    bool resizes = size.width != finished->size.width || size.height != finished->size.height;

    const rp_image *bloom = rp_bloom_pass_draw(&passes->bloom, gpu, &post, light);
    const rp_image *image = next_image(&passes->toned, gpu, size, !smooths && !resizes, finished);
    rp_tone_pass_draw(gpu, &post, &frame->grade, light, bloom, image);
    if (smooths) {
        const rp_image *smoothed = next_image(&passes->smoothed, gpu, size, !resizes, finished);
        rp_smoothing_pass_draw(&passes->smoothing, gpu, smoothing, image, smoothed);
        image = smoothed;
    }
    if (resizes) {
        rp_resize_pass_draw(gpu, image, finished);
    }
}
