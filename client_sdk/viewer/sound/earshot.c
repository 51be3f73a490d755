#include "sound/earshot.h"

// The player's own body is about this far from the camera, and must not seem distant.
static const float near_metres = 5;

// A little of every sound reaches the far ear.
static const float widest_pan = 0.8F;

float rp_falloff(vec3s place, vec3s eye, float reach_metres) {
    float metres = glms_vec3_distance(place, eye);
    float share = fminf(metres / reach_metres, 1);
    return near_metres / fmaxf(metres, near_metres) * (1 - share * share);
}

void rp_voice_place(rp_voice *voice, vec3s place, const rp_lens *ears, float gain) {
    vec3s away = glms_vec3_sub(place, ears->eye);
    float pan = widest_pan * glms_vec3_dot(away, ears->right) / fmaxf(glms_vec3_norm(away), 1);
    float angle = (pan + 1) * GLM_PI_4f;
    voice->gains[0] = gain * cosf(angle);
    voice->gains[1] = gain * sinf(angle);
}
