#include "stage/stage.h"

#include <stdio.h>

static const float most_wind_speed = 100;

static const char *const keys[] = {
    "sun",     "moon", "sky", "fog", // of daylight.c
    "lights",                        // of lights.c
    "mirrors",                       // of mirrors.c
    "props",                         // of scene/props.c
    "crowd",                         // of crowd.c
    "flocks",                        // of flocks.c
    "post",                          // of post.c
    "screens",                       // of screens.c
    "wind",    NULL,
};

typedef struct {
    char text[256];
} file_path;

static file_path path_of(const char *name) {
    file_path path;
    snprintf(path.text, sizeof path.text, "art/stages/%s.json", name);
    return path;
}

bool rp_view_stage_exists(const rp_art *art, const char *name) {
    return rp_art_file(art, path_of(name).text, NULL) != NULL;
}

static const rp_datum *find_file(rp_art *art, const char *level) {
    return rp_art_json(art, path_of(rp_view_stage_exists(art, level) ? level : "default").text);
}

static rp_wind read_wind(rp_view_form stage) {
    rp_view_form form =
        rp_view_form_member(stage, "wind", RP_KEYS("velocity", "gusts", "gust_seconds"));
    vec3s velocity = rp_view_form_vector(form, "velocity", glms_vec3_zero());
    if (glms_vec3_norm(velocity) > most_wind_speed) {
        rp_art_complain(form.art, rp_datum_member(form.object, "velocity"),
                        "a wind may blow at up to 100 metres a second");
        velocity = glms_vec3_zero();
    }
    return (rp_wind){.velocity = rp_to_sdk(velocity),
                     .gusts = rp_view_form_number(form, "gusts", 0, 1, 0.5F),
                     .gust_seconds = rp_view_form_number(form, "gust_seconds", 0.1F, 1000, 4)};
}

void rp_view_stage_read(rp_view_stage *stage, rp_art *art, const char *level) {
    rp_view_form form = rp_view_form_open(art, find_file(art, level), "stage", keys);
    stage->revision++;
    stage->art = art;
    stage->props = rp_view_form_list(form, "props");
    stage->wind = read_wind(form);
    rp_crowd_read(&stage->crowd, form);
    rp_flocks_read(&stage->flocks, form);
    rp_post_read(&stage->post, form);
    rp_stage_screens_read(&stage->screens, form);
    rp_daylight_read(&stage->daylight, form);
    rp_lights_read(&stage->lights, form);
    rp_mirrors_read(&stage->mirrors, form);
}
