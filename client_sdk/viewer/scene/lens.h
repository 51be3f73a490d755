// A point of view: all that the renderer knows of a camera.
#ifndef RP_VIEWER_SCENE_LENS_H
#define RP_VIEWER_SCENE_LENS_H

#include "scene/space.h"

#define RP_NEAR_METRES 0.1F
#define RP_FAR_METRES 1500.0F

typedef struct {
    vec3s eye;
    vec3s ahead, right, up;
    float field_of_view; // from the bottom to the top
    float aspect;
    mat4s world_to_clip;
    vec4s planes[6];
} rp_lens;

// `up` need not be square to `ahead`.
rp_lens rp_lens_at(vec3s eye, vec3s ahead, vec3s up, float field_of_view, float aspect);

#endif
