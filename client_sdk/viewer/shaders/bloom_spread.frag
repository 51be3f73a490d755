#include "filter.glsl"

uniform float share;

// It blurs while it halves or doubles the size.
void main() {
    vec2 reach = 0.75 * source_texel;
    vec3 sum = vec3(0.0);
    for (int index = 0; index < 4; index++) {
        sum += source_at(place + corner_of(index) * reach).rgb;
    }
    pixel = vec4(0.25 * sum, 1.0) * share;
}
