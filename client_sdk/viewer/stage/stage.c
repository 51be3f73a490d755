#include "stage/stage.h"

#include <stdio.h>

static const char *const keys[] = {
    "sun",     "moon", "sky", "fog", // of daylight.c
    "lights",                        // of lights.c
    "mirrors",                       // of mirrors.c
    "props",                         // of scene/props.c
    "crowd",                         // of crowd.c
    "flocks",                        // of flocks.c
    "post",                          // of post.c
    "screens",                       // of screens.c
    NULL,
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

void rp_view_stage_read(rp_view_stage *stage, rp_art *art, const char *level) {
    rp_view_form form = rp_view_form_open(art, find_file(art, level), "stage", keys);
    stage->revision++;
    stage->art = art;
    stage->props = rp_view_form_list(form, "props");
    rp_crowd_read(&stage->crowd, form);
    rp_flocks_read(&stage->flocks, form);
    rp_post_read(&stage->post, form);
    rp_stage_screens_read(&stage->screens, form);
    rp_daylight_read(&stage->daylight, form);
    rp_lights_read(&stage->lights, form);
    rp_mirrors_read(&stage->mirrors, form);
}
