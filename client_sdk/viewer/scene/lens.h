// A point of view: all that the renderer knows of a camera.
#ifndef RP_VIEWER_SCENE_LENS_H
#define RP_VIEWER_SCENE_LENS_H

#include "scene/space.h"

#define RP_NEAR_METRES 0.1F
#define RP_FAR_METRES 1500.0F

// Depth of field. Zeroed, everything is sharp. If the range is a single depth f, it is that of a
// real lens: the radius at depth d is blur * falloff * |d - f| / d, and at most blur.
typedef struct {
    float sharp_from; // metres ahead of the eye
    float sharp_to;
    float blur;    // the largest radius, as a share of the image's height
    float falloff; // it is largest from sharp_to * (1 + falloff), and to sharp_from / (1 + falloff)
} rp_focus;

typedef struct {
    vec3s eye;
    vec3s ahead, right, up;
    float field_of_view; // from the bottom to the top
    float aspect;
    mat4s world_to_clip;
    vec4s planes[6];
    rp_focus focus;
} rp_lens;

// `up` need not be square to `ahead`.
rp_lens rp_lens_at(vec3s eye, vec3s ahead, vec3s up, float field_of_view, float aspect);

// `angles` are yaw, pitch and roll, as the SDK gives them.
rp_lens rp_lens_turned(vec3s eye, vec3s angles, float field_of_view, float aspect);

#endif
