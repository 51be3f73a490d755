// Point and spot lights. Each is drawn as the volume that it reaches, so it costs what it covers.
#ifndef RP_VIEWER_RENDER_LAMP_PASS_H
#define RP_VIEWER_RENDER_LAMP_PASS_H

#include "render/daylight.h"
#include "render/pattern_layers.h"
#include "render/stream.h"
#include "render/view.h"

enum { RP_FRAME_LAMPS = RP_STAGE_LIGHTS + RP_PICTURE_LAMPS };

// As shaders/lamp_instance.glsl reads it.
typedef struct {
    vec3s position;
    float range;
    vec3s light;
    float beam;
    vec3s direction;
    float cone;
    vec3s across;
    float softness;
    float bulb, flame, pattern, unused;
} rp_lamp_instance;

typedef struct {
    rp_stream volumes;
    rp_pattern_layers patterns;
    size_t count;
    rp_lamp lamps[RP_FRAME_LAMPS];
    rp_lamp_instance chosen[RP_FRAME_LAMPS];
} rp_lamp_pass;

void rp_lamp_pass_create(rp_lamp_pass *pass);

// Once a frame: gathers the stage's lamps and the picture's.
void rp_lamp_pass_load(rp_lamp_pass *pass, rp_quality quality, const rp_frame *frame);

// With an instance for each lamp, in sight or not.
void rp_lamp_pass_fill_table(rp_lamp_pass *pass, rp_table *table);

// Each of these adds to the image that is being drawn: the light on surfaces; the bulbs and flames
// themselves; and, into the view's coarse image, the light on the air.
void rp_lamp_pass_draw(rp_lamp_pass *pass, rp_gpu *gpu, const rp_view *view,
                       const rp_daylight_maps *daylight);
void rp_lamp_pass_draw_sources(rp_lamp_pass *pass, rp_gpu *gpu, const rp_view *view,
                               const rp_daylight_maps *daylight);
void rp_lamp_pass_draw_beams(rp_lamp_pass *pass, rp_gpu *gpu, const rp_view *view,
                             const rp_daylight_maps *daylight);

bool rp_lamp_pass_has_beams(const rp_lamp_pass *pass, const rp_lens *lens);

#endif
