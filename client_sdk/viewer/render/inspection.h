// What the debug views ask of the renderer.
#ifndef RP_VIEWER_RENDER_INSPECTION_H
#define RP_VIEWER_RENDER_INSPECTION_H

#include "scene/space.h"

enum { RP_GHOST_SHAPES = 4096, RP_SHEET_SIDE = 4 };

// The fields of Surface, in shaders/surface.glsl, in the order of shaders/channel.frag.
enum { RP_CHANNELS = 16 };
extern const char *const rp_surface_channel_names[RP_CHANNELS];

// In place of the lit picture. Channel N alone is RP_SHOWS_FIRST_CHANNEL + N.
enum { RP_SHOWS_NO_CHANNEL, RP_SHOWS_ALL_CHANNELS, RP_SHOWS_FIRST_CHANNEL };

// All points within `radius` of a box: a sphere, a capsule, or a box with round edges.
typedef struct {
    vec3s centre;
    float radius;
    float rotation[4];
    vec3s half_size;
    rp_colour colour;
} rp_ghost_shape;

typedef struct {
    int channels; // RP_SHOWS_
    size_t shape_count;
    rp_ghost_shape shapes[RP_GHOST_SHAPES];
} rp_inspection;

#endif
