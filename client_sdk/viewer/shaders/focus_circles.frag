// Halves the light, with the radius of the blur in alpha. Of four pixels, the blurred ones count
// the most, so that the colour of something sharp is not smeared around it.
#include "filter.glsl"
#include "focus.glsl"
#include "gbuffer.glsl"

void main() {
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int index = 0; index < 4; index++) {
        ivec2 inner = ivec2((place + 0.25 * corner_of(index) * target_texel) * view_size);
        float radius = blur_pixels(depth_at(inner));
        float weight = max(radius, -4.0 * radius) + 1e-4;
        sum += vec4(min(finite(texelFetch(source, inner, 0).rgb), 16.0), radius) * weight;
        total += weight;
    }
    pixel = sum / total;
}
