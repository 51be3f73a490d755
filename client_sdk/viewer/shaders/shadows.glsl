// The sun's shadows, from the cascades that render/shadow_pass.c draws.
#include "daylight_values.glsl"

const float CASCADE_DEPTH_FACTOR = 4.0;

uniform sampler2DArrayShadow shadow_maps;

// From -1 to 1 within it.
vec3 place_in_cascade(vec4 cascade, vec3 seen) {
    return (seen - cascade.xyz) * vec3(1.0, 1.0, -1.0 / CASCADE_DEPTH_FACTOR) * (1.0 / cascade.w);
}

float nearness_to_edge(vec4 cascade, vec3 seen) {
    vec3 place = abs(place_in_cascade(cascade, seen));
    return max(place.x, max(place.y, place.z));
}

const float CASCADE_EDGE = 0.985;

// The finest that holds the point, or else the last.
int find_cascade(vec3 seen, out vec4 cascade) {
    int layer = CASCADES - 1;
    cascade = cascades[CASCADES - 1];
    for (int index = CASCADES - 2; index >= 0; index--) {
        if (nearness_to_edge(cascades[index], seen) < CASCADE_EDGE) {
            layer = index;
            cascade = cascades[index];
        }
    }
    return layer;
}

float shadow_tap(int layer, vec3 place) {
    return texture(shadow_maps, vec4(place.xy, float(layer), place.z));
}

// Looking up off the surface, by more than the filter is wide, keeps it from shadowing itself.
float filtered_shadow(int layer, vec4 cascade, vec3 seen, vec3 seen_normal) {
    const int TAPS = QUALITY + 1;
    const float LIFT_TEXELS = 1.5 + 0.7 * float(QUALITY);
    float lift = 2.0 * cascade.w * shadow_texel * LIFT_TEXELS;
    vec3 place = place_in_cascade(cascade, seen + seen_normal * lift) * 0.5 + 0.5;
    float sum = 0.0;
    for (int tap = 0; tap < TAPS * TAPS; tap++) {
        vec2 offset = vec2(tap % TAPS, tap / TAPS) - 0.5 * float(TAPS - 1);
        sum += shadow_tap(layer, place + vec3(offset * shadow_texel, 0.0));
    }
    return nearness_to_edge(cascade, seen) < CASCADE_EDGE ? sum / float(TAPS * TAPS) : 1.0;
}

// From 0 in shadow to 1.
float sunshine(vec3 position, vec3 normal) {
    vec3 seen = mat3(world_to_sun) * position;
    vec3 seen_normal = mat3(world_to_sun) * normal;
    vec4 cascade;
    int layer = find_cascade(seen, cascade);
    float shine = filtered_shadow(layer, cascade, seen, seen_normal);
#if QUALITY > LOW
    int next = min(layer + 1, CASCADES - 1);
    float blend = smoothstep(0.85, CASCADE_EDGE, nearness_to_edge(cascade, seen));
    shine = mix(shine, filtered_shadow(next, cascades[next], seen, seen_normal), blend);
#endif
    return shine;
}

float sunshine_in_air(vec3 position) {
    vec3 seen = mat3(world_to_sun) * position;
    vec4 cascade;
    int layer = find_cascade(seen, cascade);
    float shine = shadow_tap(layer, place_in_cascade(cascade, seen) * 0.5 + 0.5);
    return nearness_to_edge(cascade, seen) < CASCADE_EDGE ? shine : 1.0;
}
