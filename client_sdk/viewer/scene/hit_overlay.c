#include "scene/hit_overlay.h"

#include <string.h>

enum { CIRCLE_SIDES = 12 };

static const double test_seconds = 4;
static const float shown_metres = 40;
static const float shown_radians = 0.0011F;
static const float tested_radians = 0.0017F;
static const float touched_radians = 0.0032F;

// Of pellets or the strokes of one swing, the one that hit says most.
static const double volley_seconds = 0.3;

typedef struct {
    const rp_brush *brush;
    float radians;
    rp_colour colour;
} pen;

const rp_hit_box_info *rp_tested_actor_touched(const rp_tested_actor *test) {
    int32_t touched = test->stroke.touched;
    return touched >= 0 && (size_t)touched < test->box_count ? &test->boxes[touched] : NULL;
}

static void keep(rp_hit_overlay *overlay, const rp_tested_actor *test) {
    size_t place = 0;
    while (place < overlay->test_count &&
           overlay->tests[place].stroke.actor != test->stroke.actor) {
        place++;
    }
    if (place == overlay->test_count) {
        overlay->test_count = rp_at_most(place + 1, RP_OVERLAY_TESTS);
        place = overlay->test_count - 1;
    } else if (test->stroke.touched < 0 && overlay->tests[place].stroke.touched >= 0 &&
               test->seconds < overlay->tests[place].seconds + volley_seconds) {
        return;
    }
    memmove(overlay->tests + 1, overlay->tests, place * sizeof *test);
    overlay->tests[0] = *test;
}

void rp_hit_overlay_hear(rp_hit_overlay *overlay, const rp_scene *scene,
                         const rp_hit_test_event *event) {
    rp_tested_actor *test = &overlay->arriving;
    if (event->index == 0) {
        test->stroke = *event;
        test->box_count = 0;
        test->seconds = scene->now_seconds;
    }
    if (event->index == test->box_count && test->box_count < RP_SCENE_BOXES) {
        test->boxes[test->box_count++] = event->box;
        if (test->box_count == rp_at_most(event->count, RP_SCENE_BOXES)) {
            keep(overlay, test);
        }
    }
}

static size_t place_of_zone(const rp_hit_overlay *overlay, rp_id zone) {
    size_t place = 0;
    while (place < overlay->zone_count && overlay->zones[place] != zone) {
        place++;
    }
    return place;
}

rp_colour rp_hit_overlay_colour(const rp_hit_overlay *overlay, rp_id zone) {
    static const uint32_t colours[RP_OVERLAY_ZONES + 1] = {
        0xff2d55, 0xffd60a, 0x30e85a, 0xc95cff, 0xff8a00, 0x3d6bff, 0xff9ecb, 0xb8ffd9, 0xa0a0a0};
    return rp_rgb(zone != 0 ? colours[place_of_zone(overlay, zone)] : 0x19e3ff);
}

static rp_colour meet_zone(rp_hit_overlay *overlay, rp_id zone) {
    if (zone != 0 && overlay->zone_count < RP_OVERLAY_ZONES &&
        place_of_zone(overlay, zone) == overlay->zone_count) {
        overlay->zones[overlay->zone_count++] = zone;
    }
    return rp_hit_overlay_colour(overlay, zone);
}

static void draw_wire(const pen *with, vec3s from, vec3s to) {
    rp_paint_wire(with->brush, from, to, with->radians, with->colour);
}

// From `start`, through `middle`, to the opposite of `start`: both are offsets from the centre.
static void draw_half_circle(const pen *with, vec3s centre, vec3s start, vec3s middle) {
    vec3s last = glms_vec3_add(centre, start);
    for (int side = 1; side <= CIRCLE_SIDES / 2; side++) {
        float angle = 2 * GLM_PIf * (float)side / CIRCLE_SIDES;
        vec3s next = rp_moved(rp_moved(centre, start, cosf(angle)), middle, sinf(angle));
        draw_wire(with, last, next);
        last = next;
    }
}

// Only its outline as the camera sees it, which stays readable among a dozen others.
static void draw_capsule(const pen *with, vec3s from, vec3s to, float radius) {
    vec3s sight = glms_vec3_sub(glms_vec3_center(from, to), with->brush->camera->eye);
    vec3s side = glms_vec3_cross(glms_vec3_sub(to, from), sight);
    if (glms_vec3_norm(side) < 1e-4F) {
        side = glms_vec3_ortho(sight);
    }
    side = glms_vec3_scale_as(side, radius);
    vec3s cap = glms_vec3_scale_as(glms_vec3_cross(sight, side), radius);
    draw_half_circle(with, to, side, cap);
    draw_half_circle(with, from, side, glms_vec3_negate(cap));
    draw_wire(with, glms_vec3_add(from, side), glms_vec3_add(to, side));
    draw_wire(with, glms_vec3_sub(from, side), glms_vec3_sub(to, side));
}

// Each of the corner's three bits picks a side along an axis.
static vec3s corner_of(const rp_hit_box_info *box, int corner) {
    vec3s side =
        rp_xyz(corner & 1 ? 0.5F : -0.5F, corner & 2 ? 0.5F : -0.5F, corner & 4 ? 0.5F : -0.5F);
    return glms_vec3_add(rp_from_sdk(box->centre),
                         rp_turned(box->rotation, glms_vec3_mul(side, rp_from_sdk(box->size))));
}

static void draw_box(const pen *with, const rp_hit_box_info *box) {
    if (box->shape != RP_HIT_BOX) {
        draw_capsule(with, rp_from_sdk(box->from), rp_from_sdk(box->to), box->radius);
        return;
    }
    for (int corner = 0; corner < 8; corner++) {
        for (int axis = 1; axis < 8; axis *= 2) {
            if ((corner & axis) == 0) {
                draw_wire(with, corner_of(box, corner), corner_of(box, corner | axis));
            }
        }
    }
}

static void draw_test(rp_hit_overlay *overlay, const rp_brush *with, const rp_tested_actor *test) {
    const rp_hit_box_info *touched = rp_tested_actor_touched(test);
    for (const rp_hit_box_info *box = test->boxes; box < test->boxes + test->box_count; box++) {
        float radians = box == touched ? touched_radians : tested_radians;
        draw_box(&(pen){with, radians, meet_zone(overlay, box->zone)}, box);
    }
    pen stroke = {with, tested_radians, rp_rgb(touched != NULL ? 0xffffff : 0x202020)};
    vec3s from = rp_from_sdk(test->stroke.from);
    vec3s to = rp_from_sdk(test->stroke.to);
    draw_wire(&stroke, from, to);
    if (test->stroke.radius > 0) {
        stroke.radians = shown_radians;
        draw_capsule(&stroke, from, to, test->stroke.radius);
    }
}

static void draw_shown(rp_hit_overlay *overlay, const rp_scene *scene, const rp_brush *with,
                       const rp_actor_info *actor) {
    vec3s feet = rp_from_sdk(actor->position);
    if (actor->is_own || !rp_scene_can_be_hit(scene, actor) ||
        glms_vec3_distance(feet, with->camera->eye) > shown_metres ||
        !rp_is_within(with->camera->planes, feet, rp_actor_reach(actor))) {
        return;
    }
    rp_hit_box_info boxes[RP_SCENE_BOXES];
    size_t count = rp_scene_boxes(scene, actor, boxes);
    for (size_t index = 0; index < count; index++) {
        rp_colour colour = rp_faded(meet_zone(overlay, boxes[index].zone), 0.6F);
        draw_box(&(pen){with, shown_radians, colour}, &boxes[index]);
    }
}

// The tests come first, in case a crowd fills the picture.
void rp_hit_overlay_draw(rp_hit_overlay *overlay, const rp_scene *scene, const rp_brush *with) {
    while (overlay->test_count > 0 &&
           overlay->tests[overlay->test_count - 1].seconds + test_seconds < scene->now_seconds) {
        overlay->test_count--;
    }
    for (size_t index = 0; index < overlay->test_count; index++) {
        draw_test(overlay, with, &overlay->tests[index]);
    }
    for (size_t index = 0; index < scene->actor_count; index++) {
        draw_shown(overlay, scene, with, &scene->actors[index]);
    }
}
