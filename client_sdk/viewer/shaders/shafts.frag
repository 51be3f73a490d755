// Begins the coarse image of the air: the depth, and the sunlight that the air scatters to the eye.
#include "coarse.glsl"
#include "daylight.glsl"
#include "gbuffer.glsl"

uniform float shaft_strength;

in vec2 place;
in vec3 ray;

out vec4 pixel;

// Dust scatters mostly forwards, and the nearest counts for most.
vec3 shafts(vec3 direction, float metres) {
    const int STEPS = 6 + 8 * QUALITY;
    const float FADE_METRES = 22.0;
    float start = min(start_along(direction), metres);
    float seen = 1.0 - exp((start - metres) / FADE_METRES);
    float lit = 0.0;
    for (int index = 0; index < STEPS; index++) {
        float share = seen * (float(index) + dither()) / float(STEPS);
        lit += sunshine_in_air(eye + direction * (start - FADE_METRES * log(1.0 - share)));
    }
    float forwards = 0.02 + 0.055 / (1.2 - dot(direction, to_sun));
    return sunlight * shaft_strength * forwards * seen * lit / float(STEPS);
}

void main() {
    float depth = depth_at(ivec2(place * view_size));
    pixel = vec4(0.0, 0.0, 0.0, depth);
#ifdef SHAFTS
    pixel.rgb = shafts(normalize(ray), min(depth * length(ray), 60.0));
#endif
}
