// What shaders/daylight.glsl reads: the sun and its shadows, the sky, and fog.
#ifndef RP_VIEWER_RENDER_DAYLIGHT_H
#define RP_VIEWER_RENDER_DAYLIGHT_H

#include "render/frame.h"
#include "render/sky_table.h"

enum { RP_MOST_CASCADES = 4 };

// A box in the sun's frame.
typedef struct {
    vec3s centre;
    float reach_metres;
} rp_cascade;

// Depths, with a layer for each cascade.
typedef struct {
    GLuint texture;
    GLuint framebuffers[RP_MOST_CASCADES];
} rp_shadow_layers;

typedef struct {
    rp_quality quality;
    uint32_t still_revision;
    GLsizei texels;
    vec3s to_sun;
    mat4s world_to_sun;
    rp_cascade cascades[RP_MOST_CASCADES]; // the finest first
    rp_shadow_layers still;                // seldom drawn, and copied every frame under what moves
    rp_shadow_layers whole;
} rp_shadow_maps;

typedef struct rp_trace_pass rp_trace_pass;

typedef struct {
    const rp_view_stage *stage;
    rp_daylight daylight;       // the stage's, with the picture's sun
    const rp_trace_pass *trace; // NULL unless the frame is traced
    uint32_t stage_revision;
    rp_sky_table sky;
    GLuint clouds;
    rp_shadow_maps shadows;
} rp_daylight_maps;

// Once a frame, before anything else uses the maps.
void rp_daylight_update(rp_daylight_maps *maps, const rp_frame *frame);

// For a program that includes daylight.glsl.
void rp_daylight_set(const rp_daylight_maps *maps, rp_gpu *gpu);

#endif
