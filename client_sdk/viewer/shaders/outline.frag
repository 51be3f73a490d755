// A pixel is inked where an outlined neighbour stands in front of it, so lines lie outside what
// they surround and leave a small figure whole. The ink is that neighbour's colour, darkened.
#include "daylight.glsl"
#include "gbuffer.glsl"

uniform int line_pixels;

out vec4 pixel;

const float INK = 0.1;
const float LEAST_GAP_METRES = 0.012;
const float LEAST_GAP_PIXELS = 2.5;

// A line fades as its width in the world grows to this, since it would swamp what it surrounds.
const float WIDEST_METRES = 0.16;

struct Edge {
    float strength;
    float depth;
    ivec2 pixel;
};

uvec4 traits_at(ivec2 place) {
    return texelFetch(trait_buffer, clamp(place, ivec2(0), ivec2(view_size) - 1), 0);
}

// On a plane, however steep, the inverse of depth changes evenly across the screen. A neighbour
// counts by how far it is in front of the plane through this pixel and the opposite neighbour.
void seek(inout Edge edge, ivec2 here, float depth, ivec2 step, float pixel_angle) {
    uvec4 ahead = traits_at(here + step);
    uvec4 behind = traits_at(here - step);
    bool is_ahead = depth_of(ahead) < depth_of(behind);
    uvec4 nearer = is_ahead ? ahead : behind;
    float near = depth_of(nearer);
    float far = depth_of(is_ahead ? behind : ahead);
    float expected = 1.0 / (2.0 / depth - 1.0 / max(far, depth));
    float least = LEAST_GAP_METRES + LEAST_GAP_PIXELS * pixel_angle * near;
    float strength = outline_of(nearer) * smoothstep(least, 2.0 * least, expected - near);
    if (strength > edge.strength) {
        edge = Edge(strength, near, is_ahead ? here + step : here - step);
    }
}

void main() {
    ivec2 here = ivec2(gl_FragCoord.xy);
    uvec4 traits = traits_at(here);
    float depth = depth_of(traits) - depth_offset_of(traits);
    float pixel_angle = 2.0 * length(clip_to_ray[1].xyz) * view_texel.y * float(line_pixels);
    Edge edge = Edge(0.0, depth, here);
    seek(edge, here, depth, ivec2(line_pixels, 0), pixel_angle);
    seek(edge, here, depth, ivec2(0, line_pixels), pixel_angle);
#if QUALITY > LOW
    Edge slanted = Edge(0.0, depth, here);
    seek(slanted, here, depth, ivec2(line_pixels, line_pixels), 1.4 * pixel_angle);
    seek(slanted, here, depth, ivec2(line_pixels, -line_pixels), 1.4 * pixel_angle);
    slanted.strength *= 0.45;
    if (slanted.strength > edge.strength) {
        edge = slanted;
    }
#endif
    ivec2 source = clamp(edge.pixel, ivec2(0), ivec2(view_size) - 1);
    vec3 ink = INK * linear(texelFetch(albedo_buffer, source, 0).rgb) * vec3(0.9, 0.65, 0.9);
    vec3 position = eye + ray_through(gl_FragCoord.xy * view_texel) * edge.depth;
    float clear = 1.0 - edge.strength * saturate(1.0 - pixel_angle * edge.depth / WIDEST_METRES) *
                            clarity(position);

    // Light is linear, in which a half-covered pixel looks far less than half dark.
    pixel = vec4(ink, 1.0) * (1.0 - clear * clear);
}
