#include "stage/stage.h"

#include <stdio.h>

static const char *const keys[] = {
    "sun",     "moon", "sky", "fog", // of daylight.c
    "lights",                        // of lights.c
    "mirrors",                       // of mirrors.c
    "crowd",                         // of crowd.c
    "flocks",                        // of flocks.c
    "post",    // of post.c
    "screens", // of screens.c
    NULL,
};

static const rp_datum *find_file(rp_art *art, const char *level) {
    char path[256];
    snprintf(path, sizeof path, "art/stages/%s.json", level);
    return rp_art_json(art,
                       rp_art_file(art, path, NULL) != NULL ? path : "art/stages/default.json");
}

void rp_stage_read(rp_stage *stage, rp_art *art, const char *level) {
    rp_form form = rp_form_open(art, find_file(art, level), "stage", keys);
    stage->revision++;
    stage->art = art;
    rp_crowd_read(&stage->crowd, form);
    rp_flocks_read(&stage->flocks, form);
    rp_post_read(&stage->post, form);
    rp_stage_screens_read(&stage->screens, form);
    rp_daylight_read(&stage->daylight, form);
    rp_lights_read(&stage->lights, form);
    rp_mirrors_read(&stage->mirrors, form);
}
