#include "stage/post.h"

const char *const rp_tone_names[] = {"plain", "aces", NULL};
const char *const rp_smoothing_names[] = {"auto", "off", "fast", "fine", NULL};

static void read_bloom(rp_post *post, rp_view_form form) {
    rp_view_form bloom =
        rp_view_form_member(form, "bloom", RP_KEYS("strength", "threshold", "spread", "essential"));
    post->bloom_strength = rp_view_form_number(bloom, "strength", 0, RP_MOST_BLOOM, 0.6F);
    post->bloom_threshold = rp_view_form_number(bloom, "threshold", 0, 100, 1);
    post->bloom_spread = rp_view_form_number(bloom, "spread", 0, 1, 0.6F);
    post->is_bloom_essential = rp_view_form_flag(bloom, "essential", false);
}

static rp_sharp_range read_sharp_range(rp_view_form focus) {
    if (focus.object == NULL) {
        return (rp_sharp_range){0};
    }
    rp_sharp_range sharp = {.follows = rp_view_form_flag(focus, "follows", false)};
    float least = sharp.follows ? -RP_FAR_METRES : 0;
    sharp.from = rp_view_form_number(focus, "from", least, RP_FAR_METRES, least);
    sharp.to = rp_view_form_number(focus, "to", least, RP_FAR_METRES, RP_FAR_METRES);
    if (sharp.to <= sharp.from) {
        rp_art_complain(focus.art, focus.object, "\"to\" must be greater than \"from\"");
        return (rp_sharp_range){0};
    }
    return sharp;
}

static void read_focus(rp_post *post, rp_view_form form) {
    rp_view_form focus =
        rp_view_form_member(form, "focus", RP_KEYS("from", "to", "follows", "blur", "falloff"));
    post->sharp = read_sharp_range(focus);
    post->blur_percent = rp_view_form_number(focus, "blur", 0, RP_MOST_BLUR_PERCENT, 1);
    post->falloff = rp_view_form_number(focus, "falloff", 0.01F, 100, 1);
}

static rp_grade read_grade(rp_view_form form) {
    rp_view_form grade = rp_view_form_member(
        form, "grade", RP_KEYS("saturation", "tint", "vignette", "vignette_colour"));
    return (rp_grade){.saturation = rp_view_form_number(grade, "saturation", 0, 2, 1) - 1,
                      .tint = rp_view_form_colour(grade, "tint", 0xffffff),
                      .vignette = rp_faded(rp_view_form_colour(grade, "vignette_colour", 0),
                                           rp_view_form_number(grade, "vignette", 0, 1, 0))};
}

void rp_post_read(rp_post *post, rp_view_form stage) {
    rp_view_form form = rp_view_form_member(
        stage, "post", RP_KEYS("exposure", "tone", "bloom", "focus", "anti_aliasing", "grade"));
    post->exposure = rp_view_form_number(form, "exposure", RP_LEAST_EXPOSURE, RP_MOST_EXPOSURE, 1);
    post->tone = rp_view_form_choice(form, "tone", rp_tone_names, RP_TONE_PLAIN);
    post->smoothing =
        rp_view_form_choice(form, "anti_aliasing", rp_smoothing_names, RP_SMOOTHING_AUTO);
    post->grade = read_grade(form);
    read_bloom(post, form);
    read_focus(post, form);
}

rp_post rp_post_wished(rp_post post, const rp_post_wishes *wishes) {
    const rp_post *wished = &wishes->values;
    post.exposure = wishes->has_exposure ? wished->exposure : post.exposure;
    post.tone = wishes->has_tone ? wished->tone : post.tone;
    post.bloom_strength = wishes->has_bloom ? wished->bloom_strength : post.bloom_strength;
    post.is_bloom_essential |= wishes->has_bloom;
    post.sharp = wishes->has_sharp ? wished->sharp : post.sharp;
    post.blur_percent = wishes->has_blur ? wished->blur_percent : post.blur_percent;
    post.smoothing = wishes->has_smoothing ? wished->smoothing : post.smoothing;
    return post;
}

rp_focus rp_post_focus(const rp_post *post, float focus_metres) {
    const rp_sharp_range *sharp = &post->sharp;
    if (sharp->to <= sharp->from || (sharp->follows && focus_metres <= 0)) {
        return (rp_focus){0};
    }
    float origin = sharp->follows ? focus_metres : 0;
    return (rp_focus){.sharp_from = fmaxf(origin + sharp->from, 0),
                      .sharp_to = fmaxf(origin + sharp->to, RP_NEAR_METRES),
                      .blur = post->blur_percent / 100,
                      .falloff = post->falloff};
}
