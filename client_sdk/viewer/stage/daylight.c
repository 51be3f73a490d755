#include "stage/daylight.h"

#include "scene/atmosphere.h"

static vec3s read_light(rp_view_form form, const char *key, uint32_t colour, float strength) {
    return glms_vec3_scale(rp_linear(rp_view_form_colour(form, key, colour)),
                           rp_view_form_number(form, "strength", 0, 100, strength));
}

static rp_sky read_sky(rp_view_form stage, vec3s to_sun) {
    rp_view_form sky = rp_view_form_member(
        stage, "sky",
        RP_KEYS("haze", "tint", "strength", "ground", "ambient", "clouds", "wind", "stars"));
    float darkness = glm_smoothstep(0.02F, 0.16F, -to_sun.y);
    return (rp_sky){.to_sun = to_sun,
                    .haze = rp_view_form_number(sky, "haze", 0, 1, 0.15F),
                    .tint = read_light(sky, "tint", 0xffffff, 1),
                    .ground = rp_linear(rp_view_form_colour(sky, "ground", 0xa89884)),
                    .ambient = rp_view_form_number(sky, "ambient", 0, 16, 1),
                    .clouds = rp_view_form_number(sky, "clouds", 0, 1, 0.4F),
                    .wind = rp_view_form_number(sky, "wind", -100, 100, 1),
                    .stars = darkness * rp_view_form_number(sky, "stars", 0, 16, 1)};
}

static rp_fog read_fog(rp_view_form stage) {
    rp_view_form fog =
        rp_view_form_member(stage, "fog", RP_KEYS("distance", "colour", "mist", "shafts"));
    rp_view_form mist = rp_view_form_member(fog, "mist", RP_KEYS("distance", "level", "height"));
    return (rp_fog){.density = 1 / rp_view_form_number(fog, "distance", 1, 100000, 170),
                    .has_colour = rp_datum_member(fog.object, "colour") != NULL,
                    .colour = rp_linear(rp_view_form_colour(fog, "colour", 0xc0c0c0)),
                    .mist_density = mist.object != NULL
                                        ? 1 / rp_view_form_number(mist, "distance", 1, 100000, 40)
                                        : 0,
                    .mist_level = rp_view_form_number(mist, "level", -10000, 10000, 0),
                    .mist_height = rp_view_form_number(mist, "height", 0.1F, 1000, 2),
                    .shafts = rp_view_form_number(fog, "shafts", 0, 16, 0)};
}

static vec3s read_heading(rp_view_form form, float lowest_pitch) {
    return rp_heading(rp_view_form_angle(form, "yaw", -360, 360, 54),
                      rp_view_form_angle(form, "pitch", lowest_pitch, 90, 41));
}

void rp_daylight_read(rp_daylight *daylight, rp_view_form stage) {
    const char *const *keys = RP_KEYS("yaw", "pitch", "colour", "strength");
    rp_view_form sun = rp_view_form_member(stage, "sun", keys);
    rp_view_form moon = rp_view_form_member(stage, "moon", keys);
    vec3s to_sun = read_heading(sun, -90);
    vec3s sunlight = read_light(sun, "colour", 0xfff2dc, 1.2F);
    vec3s to_moon = read_heading(moon, 0);
    vec3s moonlight = read_light(moon, "colour", 0xa8c0ff, 0.14F);
    *daylight = (rp_daylight){.is_night = to_sun.y < 0,
                              .to_sun = to_moon,
                              .sunlight = moonlight,
                              .sky = read_sky(stage, to_sun),
                              .fog = read_fog(stage)};
    if (!daylight->is_night) {
        daylight->to_sun = to_sun;
        daylight->sunlight = glms_vec3_mul(sunlight, rp_air_filter(to_sun, daylight->sky.haze));
    }
}
