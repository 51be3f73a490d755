// For a fragment shader, before its other includes; see daylight_values.glsl.
#define IS_CARRIED
#include "daylight_values.glsl"

#if QUALITY == LOW
flat in vec4 carried[13];
#endif

void receive_daylight() {
#if QUALITY == LOW
    to_sun = carried[0].xyz;
    fog_density = carried[0].w;
    sunlight = carried[1].xyz;
    mist_density = carried[1].w;
    sunward = carried[2].xyz;
    mist_level = carried[2].w;
    zenith = carried[3].xyz;
    mist_thinning = carried[3].w;
    near_horizon = carried[4].xyz;
    shadow_texel = carried[4].w;
    far_horizon = carried[5].xyz;
    eye.x = carried[5].w;
    light_from_above = carried[6].xyz;
    eye.y = carried[6].w;
    light_from_below = carried[7].xyz;
    eye.z = carried[7].w;
    world_to_sun = mat4(mat3(carried[8].xyz, carried[9].xyz, carried[10].xyz));
    light_from_sunward = vec3(carried[8].w, carried[9].w, carried[10].w);
    cascades[0] = carried[11];
    cascades[1] = carried[12];
#endif
}
