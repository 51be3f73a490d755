#include "stage/daylight.h"

void rp_daylight_read(rp_daylight *daylight, rp_form stage) {
    rp_form sun = rp_form_open(stage.art, rp_datum_member(stage.object, "sun"), "sun",
                               RP_KEYS("yaw", "pitch", "colour", "strength"));
    daylight->to_sun = rp_heading(rp_form_angle(sun, "yaw", -360, 360, 54),
                                  rp_form_angle(sun, "pitch", -90, 90, 41));
    daylight->sunlight = glms_vec3_scale(rp_linear(rp_form_colour(sun, "colour", 0xffecca)),
                                         rp_form_number(sun, "strength", 0, 100, 1.15F));
}
