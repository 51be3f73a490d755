#include "stage/lights.h"

#include "scene/noise.h"

static const char *const keys[] = {
    "at",   "colour",  "strength", "range",   "towards",       "cone",    "softness",
    "beam", "pattern", "spin",     "flicker", "cycle_seconds", "sweep",   "phase",
    "bulb", "flame",   "row",      "ring",    "stagger",       "quality", NULL};

static const vec3s upwards = {{0, 1, 0}};

static void add_colour(rp_light *light, rp_view_form form, const rp_datum *datum) {
    if (rp_art_has_room(form.art, datum, light->colour_count, RP_LIGHT_COLOURS, "colours")) {
        light->colours[light->colour_count++] =
            glms_vec3_scale(rp_linear(rp_rgb(rp_art_colour(form.art, datum, 0xffffff))),
                            rp_view_form_number(form, "strength", 0, 100, 1));
    }
}

static void read_colours(rp_light *light, rp_view_form form) {
    const rp_datum *colour = rp_datum_member(form.object, "colour");
    if (rp_datum_kind_of(colour) == RP_DATUM_LIST) {
        RP_EACH_DATUM(entry, colour) {
            add_colour(light, form, entry);
        }
    }
    if (light->colour_count == 0) {
        add_colour(light, form, colour);
    }
}

static void read_aim(rp_light *light, rp_view_form form, rp_pattern_files *patterns) {
    rp_lamp *lamp = &light->lamp;
    vec3s below = rp_raised(lamp->position, -1);
    vec3s aim = glms_vec3_sub(rp_view_form_vector(form, "towards", below), lamp->position);
    if (glms_vec3_norm(aim) < 0.001F) {
        rp_art_complain(form.art, form.object, "a light cannot point towards its own place");
        aim = glms_vec3_negate(upwards);
    }
    lamp->direction = glms_vec3_normalize(aim);
    lamp->cone = rp_view_form_angle(form, "cone", 1, 160, 40) / 2;
    lamp->softness = rp_view_form_number(form, "softness", 0, 1, 0.25F);
    lamp->pattern = rp_pattern_read(patterns, form.art, rp_datum_member(form.object, "pattern"));
    light->spin = rp_view_form_angle(form, "spin", -3600, 3600, 0);
    lamp->across = rp_right_of(atan2f(aim.x, aim.z));
    rp_view_form sweep = rp_view_form_member(form, "sweep", RP_KEYS("across", "up", "seconds"));
    light->sweep_across = rp_view_form_angle(sweep, "across", -180, 180, 0);
    light->sweep_up = rp_view_form_angle(sweep, "up", -180, 180, 0);
    light->sweep_seconds = rp_view_form_number(sweep, "seconds", 0.1F, 3600, 6);
}

static bool is_spot(rp_view_form form) {
    if (rp_datum_member(form.object, "towards") != NULL) {
        return true;
    }
    for (const char *const *key = RP_KEYS("cone", "softness", "pattern", "spin", "sweep");
         *key != NULL; key++) {
        const rp_datum *member = rp_datum_member(form.object, *key);
        if (member != NULL) {
            rp_art_complain(form.art, member, "this is for a spot light, which needs \"towards\"");
        }
    }
    return false;
}

static rp_light read_light(rp_view_form form, rp_pattern_files *patterns) {
    rp_art_require(form.art, form.object, "at");
    rp_light light = {.lamp = {.position = rp_view_form_vector(form, "at", glms_vec3_zero()),
                               .range = rp_view_form_number(form, "range", 0.1F, 200, 8),
                               .beam = rp_view_form_number(form, "beam", 0, 16, 0),
                               .bulb = rp_view_form_number(form, "bulb", 0, 10, 0),
                               .flame = rp_view_form_number(form, "flame", 0, 10, 0)},
                      .cycle_seconds = rp_view_form_number(form, "cycle_seconds", 0.1F, 3600, 8),
                      .flicker = rp_view_form_number(form, "flicker", 0, 1, 0),
                      .sweep_seconds = 1,
                      .phase = rp_view_form_number(form, "phase", 0, 1, 0),
                      .quality =
                          rp_view_form_choice(form, "quality", rp_quality_names, RP_QUALITY_LOW)};
    read_colours(&light, form);
    if (is_spot(form)) {
        read_aim(&light, form, patterns);
    }
    return light;
}

static void turn(rp_lamp *lamp, float angle, vec3s axis) {
    lamp->direction = glms_vec3_rotate(lamp->direction, angle, axis);
    lamp->across = glms_vec3_rotate(lamp->across, angle, axis);
}

static rp_light placed(rp_light light, vec3s shift, float yaw) {
    light.lamp.position = glms_vec3_rotate(glms_vec3_add(light.lamp.position, shift), yaw, upwards);
    turn(&light.lamp, yaw, upwards);
    return light;
}

// Tells whether there was room for them all.
static bool add_copies(rp_lights *lights, rp_view_form form) {
    rp_light light = read_light(form, &lights->patterns);
    rp_view_form row = rp_view_form_member(form, "row", RP_KEYS("count", "step"));
    rp_view_form ring = rp_view_form_member(form, "ring", RP_KEYS("count"));
    uint32_t in_row = rp_view_form_whole(row, "count", 1, RP_STAGE_LIGHTS, 1);
    uint32_t rows = rp_view_form_whole(ring, "count", 1, RP_STAGE_LIGHTS, 1);
    vec3s step = rp_view_form_vector(row, "step", rp_xyz(1, 0, 0));
    float stagger = rp_view_form_number(form, "stagger", -1, 1, 0);
    for (uint32_t index = 0; index < in_row * rows; index++) {
        if (!rp_art_has_room(form.art, form.object, lights->count, RP_STAGE_LIGHTS, "lights")) {
            return false;
        }
        uint32_t turns = index / in_row;
        rp_light copy = placed(light, glms_vec3_scale(step, (float)(index % in_row)),
                               2 * GLM_PIf * (float)turns / (float)rows);
        copy.phase += stagger * (float)index;
        copy.seed = (uint32_t)lights->count;
        lights->lights[lights->count++] = copy;
    }
    return true;
}

void rp_lights_read(rp_lights *lights, rp_view_form stage) {
    lights->count = 0;
    lights->patterns.count = 0;
    RP_EACH_DATUM(entry, rp_view_form_list(stage, "lights")) {
        rp_view_form form = rp_view_form_open(stage.art, entry, "light", keys);
        if (form.object != NULL && !add_copies(lights, form)) {
            return;
        }
    }
}

static float share_of_period(const rp_light *light, float seconds, float period) {
    float periods = seconds / period + light->phase;
    return periods - floorf(periods);
}

// Each colour holds for half of its turn, and then fades to the next.
static vec3s colour_at(const rp_light *light, float seconds) {
    float turns =
        share_of_period(light, seconds, light->cycle_seconds) * (float)light->colour_count;
    size_t whole = (size_t)turns;
    return glms_vec3_lerp(light->colours[whole % light->colour_count],
                          light->colours[(whole + 1) % light->colour_count],
                          glm_smoothstep(0.5F, 1, turns - (float)whole));
}

static void swing(rp_lamp *lamp, const rp_light *light, float seconds) {
    float angle = 2 * GLM_PIf * share_of_period(light, seconds, light->sweep_seconds);
    turn(lamp, light->sweep_up * cosf(angle), lamp->across);
    turn(lamp, light->sweep_across * sinf(angle), glms_vec3_cross(lamp->direction, lamp->across));
    turn(lamp, light->spin * seconds, lamp->direction);
}

rp_lamp rp_light_at(const rp_light *light, float seconds) {
    float dip = 0.6F * rp_noise_along(5 * seconds, light->seed) +
                0.4F * rp_noise_along(11 * seconds, light->seed + RP_STAGE_LIGHTS);
    rp_lamp lamp = light->lamp;
    lamp.light = glms_vec3_scale(colour_at(light, seconds), 1 - light->flicker * dip);
    if (lamp.cone > 0) {
        swing(&lamp, light, seconds);
    }
    return lamp;
}
