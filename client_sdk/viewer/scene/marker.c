#include "scene/marker.h"

static void paint_point(const rp_brush *with, const rp_targeting_info *targeting) {
    rp_colour colour = rp_rgb(0xffb300);
    vec3s point = rp_raised(rp_from_sdk(targeting->point), 0.03F);
    rp_paint_circle(with, point, fmaxf(targeting->radius, 0.6F), colour);
    rp_paint_ring(with, point, 0.4F, colour);
    rp_paint_ray(with, point, rp_raised(point, 2), 0.05F, colour);
}

void rp_marker_draw(const rp_scene *scene, const rp_brush *with) {
    if (scene->targeting.choosing != 0 && scene->targeting.has_point) {
        paint_point(with, &scene->targeting);
    }
}
