// Paints glows, rings and lines that face the camera.
#ifndef RP_VIEWER_SCENE_BRUSH_H
#define RP_VIEWER_SCENE_BRUSH_H

#include "scene/camera.h"
#include "scene/picture.h"

typedef struct {
    rp_picture *picture;
    const rp_camera *camera;
} rp_brush;

void rp_paint_glow(const rp_brush *with, vec3s centre, float radius, rp_colour colour);

// It lies level.
void rp_paint_ring(const rp_brush *with, vec3s centre, float radius, rp_colour colour);

// A streak tapers at both ends, and a ray does not.
void rp_paint_streak(const rp_brush *with, vec3s head, vec3s direction, float length, float width,
                     rp_colour colour);
void rp_paint_ray(const rp_brush *with, vec3s from, vec3s to, float width, rp_colour colour);

// A level circle of rays, whose line is no thicker for being large.
void rp_paint_circle(const rp_brush *with, vec3s centre, float radius, rp_colour colour);

// Seen through everything, and as wide on the screen at any distance.
void rp_paint_wire(const rp_brush *with, vec3s from, vec3s to, float radians, rp_colour colour);

#endif
