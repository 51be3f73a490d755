#include "filter.glsl"

flat in vec2 exposure_and_bloom;
flat in vec4 tint_and_saturation;
flat in vec4 vignette_cover; // premultiplied

uniform sampler2D bloom_image;

// Stephen Hill's fit of the ACES rendering and display transforms, with middle grey kept in place.
vec3 aces(vec3 light) {
    const mat3 TO_ACES = mat3(0.597, 0.076, 0.028, 0.355, 0.908, 0.134, 0.048, 0.016, 0.838);
    const mat3 TO_DISPLAY =
        mat3(1.605, -0.102, -0.003, -0.531, 1.108, -0.073, -0.074, -0.006, 1.076);
    vec3 wide = TO_ACES * light * 1.5;
    vec3 curved = wide * (wide + 0.0246) / (wide * (0.9837 * wide + 0.433) + 0.2381);
    return encoded(clamp(TO_DISPLAY * curved, 0.0, 1.0));
}

// What a display can show is left alone. What is brighter keeps its hue, and pales towards white.
vec3 plain(vec3 light) {
    float peak = max(peak_of(light), 1.0);
    return mix(encoded(light / peak), vec3(1.0), (peak - 1.0) / (peak + 5.0));
}

vec3 graded(vec3 colour) {
    colour = mix(vec3(luminance(colour)), colour, tint_and_saturation.a) * tint_and_saturation.rgb;
    vec2 outward = 2.0 * place - 1.0;
    vec4 cover = vignette_cover * smoothstep(0.25, 1.9, dot(outward, outward));
    return cover.rgb + colour * (1.0 - cover.a);
}

void main() {
    vec3 light = clamp(texelFetch(source, ivec2(gl_FragCoord.xy), 0).rgb, 0.0, 4096.0);
    light *= exposure_and_bloom.x;
#ifdef HAS_BLOOM
    light += textureLod(bloom_image, place, 0.0).rgb * exposure_and_bloom.y;
#endif
#ifdef IS_ACES
    pixel = vec4(graded(aces(light)), 1.0);
#else
    pixel = vec4(graded(plain(light)), 1.0);
#endif
}
