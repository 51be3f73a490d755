#include "render/daylight.h"

void rp_daylight_set(const rp_daylight_maps *maps, rp_gpu *gpu) {
    rp_set_vec3(gpu, "to_sun", maps->daylight->to_sun);
    rp_set_vec3(gpu, "sunlight", maps->daylight->sunlight);
    rp_set_float(gpu, "shadow_texel_metres",
                 2 * maps->still.reach_metres / (float)maps->still.texels);
    rp_set_matrix(gpu, "world_to_still_shadow", &maps->still.projection);
    rp_set_matrix(gpu, "world_to_moving_shadow", &maps->moving.projection);
    rp_set_texture(gpu, "still_shadow", GL_TEXTURE_2D, maps->still.texture);
    rp_set_texture(gpu, "moving_shadow", GL_TEXTURE_2D, maps->moving.texture);
}
