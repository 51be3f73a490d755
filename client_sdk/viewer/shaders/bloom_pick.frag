#include "filter.glsl"

uniform float exposure;
uniform float threshold;

// It starts gently, and levels off so that a glint of one pixel does not flash.
vec3 excess_of(vec3 light) {
    const float KNEE = 0.5;
    const float MOST = 16.0;
    float peak = peak_of(light);
    float excess = max(peak - threshold, 0.0);
    excess *= excess / (excess + KNEE);
    return light * (excess * MOST / ((excess + MOST) * max(peak, 1e-4)));
}

void main() {
    const int STRIDE = QUALITY == LOW ? 3 : 1; // two opposite corners, or all four
    vec4 sum = vec4(0.0);
    for (int index = 0; index < 4; index += STRIDE) {
        vec3 light = source_at(place + 0.25 * corner_of(index) * target_texel).rgb;
        sum += vec4(excess_of(finite(light) * exposure), 1.0);
    }
    pixel = sum / sum.a;
}
