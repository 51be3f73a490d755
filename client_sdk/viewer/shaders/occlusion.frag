// Looks around each pixel, on a spiral, for nearby surfaces that rise over its own.
#include "coarse.glsl"
#include "gbuffer.glsl"

in vec2 place;

out vec4 pixel;

const int TAPS = 4 + 4 * QUALITY;
const float REACH_METRES = 0.9;
const float GOLDEN_ANGLE = 2.39996;

vec3 offset_of(ivec2 cell) {
    return ray_through((vec2(cell) + 0.5) * view_texel) * depth_at(cell);
}

void main() {
    ivec2 middle = ivec2(place * view_size);
    Surface surface = surface_at(middle);
    vec3 here = offset_of(middle);
    vec2 spread = vec2(length(clip_to_ray[0].xyz), length(clip_to_ray[1].xyz));
    vec2 metres_across = 2.0 * surface.depth * spread;
    vec2 reach = view_size * REACH_METRES / metres_across;
    float hidden = 0.0;
    for (int tap = 0; tap < TAPS; tap++) {
        float angle = float(tap) * GOLDEN_ANGLE + 2.0 * PI * dither();
        float radius = (float(tap) + fract(4.0 * dither())) / float(TAPS);
        vec2 there = vec2(middle) + 0.5 + reach * radius * vec2(cos(angle), sin(angle));
        vec3 apart = offset_of(ivec2(clamp(there, vec2(0.0), view_size - 1.0))) - here;
        float metres = length(apart) + 1e-3;
        hidden += saturate(dot(apart, surface.normal) / metres - 0.1) *
                  saturate(2.0 - 1.2 * metres / REACH_METRES);
    }
    pixel = vec4(vec3(max(1.0 - 2.2 * hidden / float(TAPS), 0.25)), surface.depth);
}
