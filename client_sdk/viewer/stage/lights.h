// The lights of a stage, and how they move.
#ifndef RP_VIEWER_STAGE_LIGHTS_H
#define RP_VIEWER_STAGE_LIGHTS_H

#include "render/quality.h"
#include "scene/picture.h"
#include "stage/patterns.h"

enum { RP_STAGE_LIGHTS = 512, RP_LIGHT_COLOURS = 6 };

typedef struct {
    rp_lamp lamp; // at rest, and without its light
    size_t colour_count;
    vec3s colours[RP_LIGHT_COLOURS]; // linear, times the strength
    float cycle_seconds;
    float flicker;
    float spin; // radians a second
    float sweep_across, sweep_up;
    float sweep_seconds;
    float phase; // by what share of a period its cycle and its sweep are ahead
    uint32_t seed;
    rp_quality quality; // the lowest preset that has it
} rp_light;

typedef struct {
    size_t count;
    rp_light lights[RP_STAGE_LIGHTS];
    rp_pattern_files patterns;
} rp_lights;

void rp_lights_read(rp_lights *lights, rp_view_form stage);
rp_lamp rp_light_at(const rp_light *light, float seconds);

#endif
