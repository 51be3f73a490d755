// Copies an image into a feed. A screen within it, which has no alpha in the light, is dimmed: so a
// screen that shows itself fades away into the distance, and never feeds its own brightness.
#include "filter.glsl"

uniform sampler2D light_image;
uniform float exposure;

vec3 light_at(vec2 where) {
#ifdef IS_TONED
    return linear(source_at(where).rgb) / exposure;
#else
    return min(finite(source_at(where).rgb), 4.0 / exposure);
#endif
}

void main() {
    vec3 sum = vec3(0.0);
    for (int index = 0; index < 4; index++) {
        sum += light_at(place + 0.25 * corner_of(index) * target_texel);
    }
    float dimming = mix(0.4, 1.0, saturate(textureLod(light_image, place, 0.0).a));
    pixel = vec4(0.25 * sum * dimming, 1.0);
}
