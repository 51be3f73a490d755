#include "scene/bubbles.h"

enum { MOST_BUBBLES = 128, SHELL_COLOUR = 0x7fd0ff };

static const float swelling_seconds = 0.2F;

// It swells until it takes hold, and fades as it lets go.
static void paint_bubble(const rp_brush *with, const rp_bubble_info *bubble) {
    vec3s centre = rp_from_sdk(bubble->centre);
    float radius = bubble->radius * glm_clamp_zo(1 + bubble->seconds / swelling_seconds);
    float opacity = glm_clamp_zo(bubble->seconds_left / swelling_seconds);
    rp_paint_circle(with, rp_raised(centre, 0.05F), radius,
                    rp_faded(rp_rgb(SHELL_COLOUR), opacity));
    vec3s away = glms_vec3_sub(centre, with->camera->eye);
    float metres = glms_vec3_norm(away);
    if (metres <= radius || radius <= 0) {
        return;
    }
    // The outline of a sphere is a smaller circle, nearer than its centre.
    float share = 1 - radius * radius / (metres * metres);
    vec3s across = glms_vec3_scale_as(glms_vec3_ortho(away), radius * sqrtf(share));
    vec4s light = glms_vec4(rp_linear(rp_rgb(SHELL_COLOUR)), 0.6F * opacity * fminf(4 * share, 1));
    rp_effects_add_particle(
        &with->picture->effects,
        &(rp_particle){.centre = rp_moved(with->camera->eye, away, share),
                       .stamp = RP_SHAPE_BUBBLE,
                       .across = across,
                       .cover = 0.5F,
                       .along = glms_vec3_cross(across, glms_vec3_normalize(away)),
                       .soft_metres = radius / 8,
                       .colours = {light, light},
                       .rows = {0, 1}});
}

void rp_draw_bubbles(const rp_scene *scene, const rp_brush *with) {
    rp_bubble_info bubbles[MOST_BUBBLES];
    size_t count = rp_client_bubbles(scene->client, bubbles, MOST_BUBBLES);
    for (size_t index = 0; index < rp_at_most(count, MOST_BUBBLES); index++) {
        if (bubbles[index].radius > 0) {
            paint_bubble(with, &bubbles[index]);
        }
    }
}

rp_grade rp_grade_slowed(rp_grade grade, const rp_scene *scene) {
    if (scene->slowing <= 0) {
        return grade;
    }
    grade.saturation = fminf(grade.saturation, -0.45F * scene->slowing);
    grade.tint = rp_faded(rp_rgb(0xb4d6ff), 0.7F * scene->slowing);
    if (grade.vignette.alpha == 0) {
        grade.vignette = rp_faded(rp_rgb(0x0a1c3c), 0.6F * scene->slowing);
    }
    return grade;
}
