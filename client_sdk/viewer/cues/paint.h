// Turns what is playing into a picture's particles, decals and lamps.
#ifndef RP_VIEWER_CUES_PAINT_H
#define RP_VIEWER_CUES_PAINT_H

#include "cues/live.h"
#include "scene/brush.h"

typedef struct {
    vec3s place;
    vec3s velocity;
    float progress;
    float size; // a factor
    float opacity;
    float turn;
} rp_billboard;

// With no place or size yet.
rp_particle rp_paint_patch(const rp_live_element *playing, float progress, float opacity);
void rp_paint_billboard(const rp_brush *with, const rp_live_element *playing, rp_billboard board);

void rp_paint_sprite(const rp_brush *with, const rp_live_element *playing);
void rp_paint_decal(const rp_brush *with, const rp_live_element *playing);
void rp_paint_light(const rp_brush *with, const rp_live_element *playing);

#endif
