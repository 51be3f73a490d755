#include "render/tone_pass.h"

void rp_tone_pass_draw(rp_gpu *gpu, const rp_image *light, const rp_image *target) {
    rp_begin_pass(gpu, "tone");
    rp_image_begin(target);
    rp_use(gpu, "screen.vert", "tone.frag");
    rp_set_texture(gpu, "light_image", GL_TEXTURE_2D, light->texture);
    rp_draw_screen(gpu);
}
