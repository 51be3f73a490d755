// Mixes each pixel with its neighbours, in linear light, by the shares of smooth_shares.frag.
#include "filter.glsl"

uniform sampler2D share_image;

vec4 shares_at(int across, int up) {
    ivec2 wanted = ivec2(gl_FragCoord.xy) + ivec2(across, up);
    return texelFetch(share_image, min(wanted, textureSize(share_image, 0) - 1), 0);
}

void main() {
    vec4 own = shares_at(0, 0);
    vec2 upright = vec2(own.r, shares_at(0, 1).g);
    vec2 sideways = vec2(own.b, shares_at(1, 0).a);
    bool is_upright = upright.x + upright.y >= sideways.x + sideways.y;
    vec2 taken = is_upright ? upright : sideways;
    ivec2 axis = is_upright ? ivec2(0, 1) : ivec2(1, 0);
    vec3 light = linear(neighbour(0, 0).rgb) * (1.0 - taken.x - taken.y) +
                 linear(neighbour(-axis.x, -axis.y).rgb) * taken.x +
                 linear(neighbour(axis.x, axis.y).rgb) * taken.y;
    pixel = vec4(encoded(max(light, 0.0)), 1.0);
}
