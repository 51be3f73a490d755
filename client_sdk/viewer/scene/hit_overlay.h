// Outlines the hit boxes as they are shown, and those that the server tested with its strokes.
#ifndef RP_VIEWER_SCENE_HIT_OVERLAY_H
#define RP_VIEWER_SCENE_HIT_OVERLAY_H

#include "scene/brush.h"

enum { RP_OVERLAY_TESTS = 8, RP_OVERLAY_ZONES = 8 };

typedef struct {
    rp_hit_test_event stroke;
    size_t box_count;
    rp_hit_box_info boxes[RP_SCENE_BOXES];
    double seconds;
} rp_tested_actor;

typedef struct {
    size_t test_count;
    rp_tested_actor tests[RP_OVERLAY_TESTS]; // newest first, and one for each actor
    rp_tested_actor arriving;
    size_t zone_count;
    rp_id zones[RP_OVERLAY_ZONES]; // in the order that they were met, which gives their colours
} rp_hit_overlay;

void rp_hit_overlay_hear(rp_hit_overlay *overlay, const rp_scene *scene,
                         const rp_hit_test_event *event);
void rp_hit_overlay_draw(rp_hit_overlay *overlay, const rp_scene *scene, const rp_brush *with);
rp_colour rp_hit_overlay_colour(const rp_hit_overlay *overlay, rp_id zone);

// NULL for a miss.
const rp_hit_box_info *rp_tested_actor_touched(const rp_tested_actor *test);

#endif
