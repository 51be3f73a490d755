#include "stage/mirrors.h"

static rp_mirror read_mirror(rp_view_form form) {
    rp_art_require(form.art, form.object, "at");
    float yaw = rp_view_form_angle(form, "yaw", -360, 360, 0);
    vec3s normal = rp_heading(yaw, rp_view_form_angle(form, "pitch", -90, 90, 90));
    vec3s across =
        glms_vec3_rotate(rp_right_of(yaw), rp_view_form_angle(form, "roll", -360, 360, 0), normal);
    return (rp_mirror){
        .centre = rp_view_form_vector(form, "at", glms_vec3_zero()),
        .normal = normal,
        .across = glms_vec3_scale(across, rp_view_form_number(form, "width", 0.01F, 1000, 2) / 2),
        .along = glms_vec3_scale(glms_vec3_cross(normal, across),
                                 rp_view_form_number(form, "length", 0.01F, 1000, 2) / 2),
        .tint = rp_linear(rp_view_form_colour(form, "tint", 0xffffff)),
        .strength = rp_view_form_number(form, "strength", 0, 1, 0.9F),
        .ripple = rp_view_form_number(form, "ripple", 0, 1, 0),
        .blur = rp_view_form_number(form, "blur", 0, 1, 0),
        .dry = rp_view_form_number(form, "dry", 0, 1, 0)};
}

void rp_mirrors_read(rp_mirrors *mirrors, rp_view_form stage) {
    const char *const *keys = RP_KEYS("at", "yaw", "pitch", "roll", "width", "length", "tint",
                                      "strength", "ripple", "blur", "dry");
    mirrors->count = 0;
    RP_EACH_DATUM(entry, rp_view_form_list(stage, "mirrors")) {
        if (!rp_art_has_room(stage.art, entry, mirrors->count, RP_STAGE_MIRRORS, "mirrors")) {
            return;
        }
        rp_view_form form = rp_view_form_open(stage.art, entry, "mirror", keys);
        if (form.object != NULL) {
            mirrors->mirrors[mirrors->count++] = read_mirror(form);
        }
    }
}
