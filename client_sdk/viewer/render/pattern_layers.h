// The patterns of spot lights, as an array of textures with a layer for each rp_pattern.
#ifndef RP_VIEWER_RENDER_PATTERN_LAYERS_H
#define RP_VIEWER_RENDER_PATTERN_LAYERS_H

#include "stage/stage.h"

#include <epoxy/gl.h>

// It is ready when zeroed.
typedef struct {
    GLuint texture;
    uint32_t stage_revision;
} rp_pattern_layers;

// An image that cannot be read is a problem of the stage's art, and shows as a magenta checker.
void rp_pattern_layers_load(rp_pattern_layers *layers, const rp_view_stage *stage);

#endif
