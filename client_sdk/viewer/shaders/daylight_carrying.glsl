// For a vertex shader; see daylight_values.glsl.
#include "daylight_values.glsl"

#if QUALITY == LOW
flat out vec4 carried[13];
#endif

void carry_daylight() {
#if QUALITY == LOW
    carried[0] = vec4(to_sun, fog_density);
    carried[1] = vec4(sunlight, mist_density);
    carried[2] = vec4(sunward, mist_level);
    carried[3] = vec4(zenith, mist_thinning);
    carried[4] = vec4(near_horizon, shadow_texel);
    carried[5] = vec4(far_horizon, eye.x);
    carried[6] = vec4(light_from_above, eye.y);
    carried[7] = vec4(light_from_below, eye.z);
    carried[8] = vec4(world_to_sun[0].xyz, light_from_sunward.x);
    carried[9] = vec4(world_to_sun[1].xyz, light_from_sunward.y);
    carried[10] = vec4(world_to_sun[2].xyz, light_from_sunward.z);
    carried[11] = cascades[0];
    carried[12] = cascades[1];
#endif
}
