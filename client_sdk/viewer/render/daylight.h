// What shaders/daylight.glsl reads: the sun, and its shadows.
#ifndef RP_VIEWER_RENDER_DAYLIGHT_H
#define RP_VIEWER_RENDER_DAYLIGHT_H

#include "render/frame.h"

typedef struct {
    GLuint texture;
    GLuint framebuffer;
    GLsizei texels;
    vec3s centre;
    float reach_metres;
    mat4s projection;
} rp_shadow_map;

// The map of what is still is large and seldom drawn. That of what moves is drawn every frame.
typedef struct {
    const rp_daylight *daylight;
    rp_shadow_map still;
    rp_shadow_map moving;
    uint32_t still_revision;
} rp_daylight_maps;

// For a program that includes daylight.glsl.
void rp_daylight_set(const rp_daylight_maps *maps, rp_gpu *gpu);

#endif
