// A pixel is inked where an outlined neighbour stands in front of it, so lines lie outside what
// they surround and leave a small figure whole. The ink is that neighbour's tint, darkened.
#include "daylight_receiving.glsl"

#include "daylight.glsl"
#include "gbuffer.glsl"

in vec4 ray_and_angle;
flat in ivec3 last_and_width;

out vec4 pixel;

const float INK = 0.18;
const float LEAST_GAP_METRES = 0.012;
const float LEAST_GAP_PIXELS = 2.5;

// A line fades as its width in the world grows to this, since it would swamp what it surrounds.
const float WIDEST_METRES = 0.16;

struct Edge {
    float strength;
    uvec4 traits;
};

uvec4 traits_at(ivec2 place) {
    return texelFetch(trait_buffer, clamp(place, ivec2(0), last_and_width.xy), 0);
}

// On a plane, however steep, the inverse of depth changes evenly across the screen. A neighbour
// counts by how far it is in front of the plane through this pixel and the opposite neighbour.
Edge edge_along(ivec2 stride, float depth, float stride_angle, float weight) {
    uvec4 ahead = traits_at(ivec2(gl_FragCoord.xy) + stride * last_and_width.z);
    uvec4 behind = traits_at(ivec2(gl_FragCoord.xy) - stride * last_and_width.z);
    uvec4 nearer = depth_of(ahead) < depth_of(behind) ? ahead : behind;
    float near = depth_of(nearer);
    float far = max(max(depth_of(ahead), depth_of(behind)), depth);
    float expected = depth * far / (2.0 * far - depth);
    float least = LEAST_GAP_METRES + LEAST_GAP_PIXELS * stride_angle * near;
    return Edge(weight * outline_of(nearer) * saturate((expected - near) / least - 1.0), nearer);
}

Edge stronger(Edge first, Edge second) {
    return first.strength >= second.strength ? first : second;
}

void main() {
    receive_daylight();
    uvec4 traits = texelFetch(trait_buffer, ivec2(gl_FragCoord.xy), 0);
    float depth = depth_of(traits) - depth_offset_of(traits);
    float angle = ray_and_angle.w;
    Edge edge = stronger(edge_along(ivec2(1, 0), depth, angle, 1.0),
                         edge_along(ivec2(0, 1), depth, angle, 1.0));
#if QUALITY > LOW
    edge = stronger(edge, stronger(edge_along(ivec2(1, 1), depth, 1.4 * angle, 0.45),
                                   edge_along(ivec2(1, -1), depth, 1.4 * angle, 0.45)));
#endif
    if (edge.strength == 0.0) {
        discard;
    }
    float metres = depth_of(edge.traits);
    vec3 position = eye + ray_and_angle.xyz * metres;
    float clear =
        1.0 - edge.strength * saturate(1.0 - angle * metres / WIDEST_METRES) * clarity(position);

    // Light is linear, in which a half-covered pixel looks far less than half dark.
    pixel = vec4(INK * tint_of(edge.traits), 1.0) * (1.0 - clear * clear);
}
