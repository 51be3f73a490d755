// The mean, in linear light, of the source's pixels that lie within this one.
#include "filter.glsl"

uniform int taps; // along each side

void main() {
    vec3 sum = vec3(0.0);
    for (int index = 0; index < taps * taps; index++) {
        vec2 within = (vec2(index % taps, index / taps) + 0.5) / float(taps) - 0.5;
        sum += linear(source_at(place + within * target_texel).rgb);
    }
    pixel = vec4(encoded(sum / float(taps * taps)), 1.0);
}
