// What render/daylight.c sets.
//
// On llvmpipe a fragment shader pays some 35 instructions for each number that it reads from a
// uniform, and one for each that it reads from a flat input. So at the low preset a pass over much
// of the screen has its vertex shader call carry_daylight(), and its fragment shader call
// receive_daylight(). OpenGL 3.3 then promises two more vectors for other inputs.

const int CASCADES = QUALITY + 2;

#if defined(IS_CARRIED) && QUALITY == LOW
#define DAYLIGHT_VALUE
vec3 carried_eye;
#define eye carried_eye
#else
#define DAYLIGHT_VALUE uniform
#endif

DAYLIGHT_VALUE vec3 to_sun;
DAYLIGHT_VALUE vec3 sunlight;

DAYLIGHT_VALUE vec3 sunward;
DAYLIGHT_VALUE vec3 zenith;
DAYLIGHT_VALUE vec3 near_horizon;
DAYLIGHT_VALUE vec3 far_horizon;
DAYLIGHT_VALUE vec3 light_from_above;
DAYLIGHT_VALUE vec3 light_from_below;
DAYLIGHT_VALUE vec3 light_from_sunward;

DAYLIGHT_VALUE float fog_density;
DAYLIGHT_VALUE float mist_density;
DAYLIGHT_VALUE float mist_level;
DAYLIGHT_VALUE float mist_thinning;

DAYLIGHT_VALUE mat4 world_to_sun;
DAYLIGHT_VALUE vec4 cascades[CASCADES]; // the centre in the sun's frame, and the reach
DAYLIGHT_VALUE float shadow_texel;
