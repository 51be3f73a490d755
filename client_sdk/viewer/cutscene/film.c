#include "cutscene/film.h"

// So that the soft edge of a panel is not seen at the window's.
static const float overhang = 32;

// The share of the window's height that the film has.
static float height_share(const rp_cutscene_camera *camera, float aspect) {
    return fminf(aspect / camera->aspect, 1);
}

rp_lens rp_film_lens(const rp_cutscene_camera *camera, float aspect) {
    float field_of_view = 2 * atanf(tanf(camera->field_of_view / 2) / height_share(camera, aspect));
    return rp_lens_turned(rp_from_sdk(camera->eye),
                          rp_xyz(camera->yaw, camera->pitch, camera->roll), field_of_view, aspect);
}

// The blur is sampled more thinly the larger it may be, so it stops growing at a fifth of the
// distance in focus.
static rp_focus focus_of(const rp_cutscene_camera *camera, float aspect) {
    const float nearest_factor = 4;
    float far_radius = camera->blur / 2 * height_share(camera, aspect);
    float most = fminf(nearest_factor * far_radius, RP_MOST_BLUR_PERCENT / 100);
    return most > 0
               ? (rp_focus){camera->focus_metres, camera->focus_metres, most, far_radius / most}
               : (rp_focus){0};
}

void rp_film_develop(const rp_cutscene_frame *shown, rp_frame *frame) {
    const rp_cutscene_post *post = &shown->post;
    rp_post_wishes *wishes = &frame->post_wishes;
    rp_post under = rp_post_wished(frame->stage->post, wishes);
    frame->lens.focus =
        wishes->has_sharp ? (rp_focus){0} : focus_of(&shown->camera, frame->lens.aspect);
    frame->focus_metres = shown->camera.focus_metres;
    wishes->values.sharp = wishes->has_sharp ? under.sharp : (rp_sharp_range){0};
    wishes->has_sharp = true;
    wishes->values.exposure = under.exposure * post->exposure;
    wishes->has_exposure = true;
    wishes->values.bloom_strength = fminf(under.bloom_strength * post->bloom, RP_MOST_BLOOM);
    wishes->has_bloom |= post->bloom != 1;
    frame->grade = (rp_grade){.saturation = post->saturation - 1,
                              .tint = rp_rgb(post->tint),
                              .vignette = rp_faded(rp_rgb(post->vignette_colour), post->vignette)};
}

static rp_rectangle all_of(const rp_canvas *canvas) {
    return rp_grown((rp_rectangle){0, 0, canvas->width, canvas->height}, overhang);
}

void rp_film_cover(rp_canvas *canvas, rp_colour colour) {
    rp_canvas_panel(canvas, all_of(canvas), 0, colour);
}

// A bar at each end of one axis: 0 for x, and 1 for y.
static void draw_bars(rp_canvas *canvas, int axis, float thickness) {
    const float least_thickness = 0.5F;
    for (int end = 0; end < 2 && thickness >= least_thickness; end++) {
        rp_rectangle bar = all_of(canvas);
        float *start = axis == 0 ? &bar.x : &bar.y;
        float *length = axis == 0 ? &bar.width : &bar.height;
        *start += end == 0 ? 0 : *length - thickness - overhang;
        *length = thickness + overhang;
        rp_canvas_panel(canvas, bar, 0, rp_rgb(0));
    }
}

void rp_film_mask(const rp_cutscene_frame *shown, rp_canvas *canvas) {
    const rp_cutscene_post *post = &shown->post;
    float height = canvas->height * height_share(&shown->camera, canvas->width / canvas->height);
    rp_film_cover(canvas, rp_faded(rp_rgb(post->fade_colour), post->fade));
    draw_bars(canvas, 0, (canvas->width - height * shown->camera.aspect) / 2);
    draw_bars(canvas, 1, (canvas->height - height) / 2 + post->bars * height);
}
