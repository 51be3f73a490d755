#include "render/tone_pass.h"

// By the tone mapper, and then by whether there is bloom.
static const char *const variants[][2] = {
    [RP_TONE_PLAIN] = {"", "#define HAS_BLOOM\n"},
    [RP_TONE_ACES] = {"#define IS_ACES\n", "#define IS_ACES\n#define HAS_BLOOM\n"}};

static vec3s channels_of(rp_colour colour) {
    return rp_xyz(colour.red, colour.green, colour.blue);
}

static vec3s filter_of(rp_colour tint) {
    return glms_vec3_lerp(glms_vec3_one(), channels_of(tint), tint.alpha);
}

static vec4s premultiplied(rp_colour colour) {
    return glms_vec4_scale(glms_vec4(channels_of(colour), 1), colour.alpha);
}

static void set_grade(rp_gpu *gpu, const rp_grade *under, const rp_grade *over) {
    rp_set_float(gpu, "saturation", (1 + under->saturation) * (1 + over->saturation));
    rp_set_vec3(gpu, "tint", glms_vec3_mul(filter_of(under->tint), filter_of(over->tint)));
    vec4s showing = premultiplied(rp_faded(under->vignette, 1 - over->vignette.alpha));
    rp_set_vec4(gpu, "vignette", glms_vec4_add(premultiplied(over->vignette), showing));
}

void rp_tone_pass_draw(rp_gpu *gpu, const rp_post *post, const rp_grade *grade,
                       const rp_image *light, const rp_image *bloom, const rp_image *target) {
    rp_begin_pass(gpu, "tone");
    rp_use_variant(gpu, "tone.vert", "tone.frag", variants[post->tone][bloom != NULL]);
    rp_set_float(gpu, "exposure", post->exposure);
    if (bloom != NULL) {
        rp_set_texture(gpu, "bloom_image", GL_TEXTURE_2D, bloom->texture);
        rp_set_float(gpu, "bloom_strength", post->bloom_strength);
    }
    set_grade(gpu, &post->grade, grade);
    rp_image_filter(target, gpu, light);
}
