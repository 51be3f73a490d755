#include "stage/stands.h"

enum { RING, ARC, BLOCK };

rp_stand rp_stand_read(rp_art *art, const rp_datum *datum) {
    rp_view_form form =
        rp_view_form_open(art, datum, "stand",
                          RP_KEYS("kind", "at", "yaw", "degrees", "radius", "width", "rows",
                                  "tread", "rise", "seat_width", "wedges", "aisle_width", "wall",
                                  "apron", "arcade", "colour", "trim"));
    const float sweeps[] = {
        [RING] = 2 * GLM_PIf, [ARC] = rp_view_form_angle(form, "degrees", 1, 360, 90), [BLOCK] = 0};
    return (rp_stand){
        .at = rp_view_form_vector(form, "at", glms_vec3_zero()),
        .yaw = rp_view_form_angle(form, "yaw", -360, 360, 0),
        .sweep = sweeps[rp_view_form_choice(form, "kind", RP_KEYS("ring", "arc", "block"), RING)],
        .radius = rp_view_form_number(form, "radius", 2, 500, 40),
        .width = rp_view_form_number(form, "width", 0.5F, 500, 20),
        .rows = rp_view_form_whole(form, "rows", 1, 64, 16),
        .tread = rp_view_form_number(form, "tread", 0.4F, 5, 0.8F),
        .rise = rp_view_form_number(form, "rise", 0, 5, 0.5F),
        .seat_width = rp_view_form_number(form, "seat_width", 0.3F, 5, 0.6F),
        .wedges = rp_view_form_whole(form, "wedges", 1, 64, 1),
        .aisle_width = rp_view_form_number(form, "aisle_width", 0, 10, 0),
        .wall = rp_view_form_number(form, "wall", 0, 100, 2),
        .apron = rp_view_form_number(form, "apron", 0, 500, 0),
        .arcade = rp_view_form_number(form, "arcade", 0, 50, 0),
        .colour = rp_view_form_colour(form, "colour", 0xd9c49c),
        .trim = rp_view_form_colour(form, "trim", 0xa8382f)};
}

vec3s rp_stand_point(const rp_stand *stand, float along, float depth, float height) {
    float aside = along - 0.5F;
    vec3s base = rp_raised(stand->at, height);
    if (stand->sweep > 0) {
        return rp_moved(base, rp_heading(stand->yaw + aside * stand->sweep, 0),
                        stand->radius + depth);
    }
    base = rp_moved(base, rp_right_of(stand->yaw), -aside * stand->width);
    return rp_moved(base, rp_heading(stand->yaw, 0), depth);
}

float rp_stand_length(const rp_stand *stand, float depth) {
    return stand->sweep > 0 ? stand->sweep * (stand->radius + depth) : stand->width;
}
