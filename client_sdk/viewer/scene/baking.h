// Bakes a model's clips into the texels of a vertex-animation texture.
#ifndef RP_VIEWER_SCENE_BAKING_H
#define RP_VIEWER_SCENE_BAKING_H

#include "stage/troupe.h"

enum {
    RP_BAKED_VERTICES = 4000,
    RP_BAKED_TRIANGLES = 4000,

    // These are as in shaders/baked.glsl. A clip has a row for its end too.
    RP_BAKED_FRAMES = 32,
    RP_BAKED_CLIP_ROWS = 2 * (RP_BAKED_FRAMES + 1),
    RP_PART_PLAIN = 0,
    RP_PART_FIRST_DYED = 1,
    RP_PART_FIRST_STICK = RP_PART_FIRST_DYED + RP_TROUPE_DYES
};

// What is still needed once it has been uploaded.
typedef struct {
    size_t vertex_count;
    size_t index_count;
    size_t clip_count;
    float clip_seconds[RP_TROUPE_CLIPS];
    float reach, bottom, top; // of an upright cylinder around every frame
} rp_baked_shape;

typedef struct {
    rp_baked_shape shape;
    vec4s *paints; // for each vertex, its linear colour and its part
    uint16_t *indices;
    vec3s *texels; // a column for each vertex; for each clip, rows of positions and then of normals
} rp_baked;

// A model that cannot be used gives a complaint and a magenta placeholder. False only for want of
// memory. It must be released either way.
bool rp_bake(rp_baked *baked, rp_art *art, const rp_troupe *troupe);
void rp_baked_release(rp_baked *baked);

#endif
