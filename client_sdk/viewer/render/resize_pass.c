#include "render/resize_pass.h"

void rp_resize_pass_draw(rp_gpu *gpu, const rp_image *source, const rp_image *target) {
    rp_begin_pass(gpu, "resize");
    if (source->size.height > target->size.height) {
        rp_use(gpu, "screen.vert", "reduce.frag");
        rp_set_int(gpu, "taps",
                   (source->size.height + target->size.height - 1) / target->size.height);
    } else {
        rp_use(gpu, "screen.vert", "enlarge.frag");
    }
    rp_image_filter(target, gpu, source);
}
