// The G-buffer, 20 bytes a pixel in two images, since a software driver pays for each image.
//
// The albedo image has the encoded albedo and the metal, and can be blended into. The traits are
// four words, lowest bits first:
//   x  depth, as a float
//   y  normal 12 + 12, roughness 8
//   z  encoded tint 8 + 8 + 8, fixed shadow 8
//   w  model 2, shadow mask 4, highlight 4, lighting 4, subsurface 4, depth offset 4, glow 4,
//      outline 3
#include "surface.glsl"

uniform sampler2D albedo_buffer;
uniform usampler2D trait_buffer;

uint to_bits(float value, int first, int count) {
    return uint(int(saturate(value) * float((1 << count) - 1) + 0.5)) << first;
}

float from_bits(uint word, int first, int count) {
    int most = (1 << count) - 1;
    return float(int(word >> first) & most) * (1.0 / float(most));
}

// Onto an octahedron, whose lower half is folded out over the corners.
vec2 fold(vec3 normal) {
    vec3 point = normal / (abs(normal.x) + abs(normal.y) + abs(normal.z));
    vec2 sides = step(0.0, point.xz) * 2.0 - 1.0;
    return (point.y >= 0.0 ? point.xz : (1.0 - abs(point.zx)) * sides) * 0.5 + 0.5;
}

vec3 unfold(vec2 folded) {
    vec2 place = folded * 2.0 - 1.0;
    float height = 1.0 - abs(place.x) - abs(place.y);
    place -= max(-height, 0.0) * (step(0.0, place) * 2.0 - 1.0);
    return normalize(vec3(place.x, height, place.y));
}

uvec4 pack_traits(Surface surface) {
    vec2 normal = fold(surface.normal);
    vec3 tint = encoded(surface.tint);
    return uvec4(
        floatBitsToUint(surface.depth),
        to_bits(normal.x, 0, 12) | to_bits(normal.y, 12, 12) | to_bits(surface.roughness, 24, 8),
        to_bits(tint.r, 0, 8) | to_bits(tint.g, 8, 8) | to_bits(tint.b, 16, 8) |
            to_bits(surface.fixed_shadow, 24, 8),
        uint(surface.model) | to_bits(surface.shadow_mask, 2, 4) |
            to_bits(surface.highlight, 6, 4) | to_bits(surface.lighting, 10, 4) |
            to_bits(surface.subsurface, 14, 4) |
            to_bits(surface.depth_offset / MOST_DEPTH_OFFSET, 18, 4) |
            to_bits(sqrt(surface.glow / MOST_GLOW), 22, 4) | to_bits(surface.outline, 26, 3));
}

// It need not have a length of 1.
uvec4 with_normal(uvec4 traits, vec3 normal) {
    vec2 folded = fold(normal);
    traits.y = traits.y & 0xff000000u | to_bits(folded.x, 0, 12) | to_bits(folded.y, 12, 12);
    return traits;
}

// FAR_METRES for the sky.
float depth_of(uvec4 traits) {
    return traits.x == 0u ? FAR_METRES : uintBitsToFloat(traits.x);
}

float depth_offset_of(uvec4 traits) {
    return from_bits(traits.w, 18, 4) * MOST_DEPTH_OFFSET;
}

vec3 tint_of(uvec4 traits) {
    return linear(
        vec3(from_bits(traits.z, 0, 8), from_bits(traits.z, 8, 8), from_bits(traits.z, 16, 8)));
}

float outline_of(uvec4 traits) {
    return from_bits(traits.w, 26, 3);
}

float depth_at(ivec2 pixel) {
    return depth_of(texelFetch(trait_buffer, pixel, 0));
}

Surface surface_at(ivec2 pixel) {
    vec4 albedo = texelFetch(albedo_buffer, pixel, 0);
    uvec4 traits = texelFetch(trait_buffer, pixel, 0);
    Surface surface;
    surface.albedo = linear(albedo.rgb);
    surface.metal = albedo.a;
    surface.depth = depth_of(traits);
    surface.normal = unfold(vec2(from_bits(traits.y, 0, 12), from_bits(traits.y, 12, 12)));
    surface.roughness = from_bits(traits.y, 24, 8);
    surface.tint = tint_of(traits);
    surface.fixed_shadow = from_bits(traits.z, 24, 8);
    surface.model = int(traits.w & 3u);
    surface.shadow_mask = from_bits(traits.w, 2, 4);
    surface.highlight = from_bits(traits.w, 6, 4);
    surface.lighting = from_bits(traits.w, 10, 4);
    surface.subsurface = from_bits(traits.w, 14, 4);
    surface.depth_offset = depth_offset_of(traits);
    float glow = from_bits(traits.w, 22, 4);
    surface.glow = glow * glow * MOST_GLOW;
    surface.outline = outline_of(traits);
    return surface;
}
