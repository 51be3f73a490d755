// Blurs along an edge, whose direction comes from the brightness at the pixel's four corners.
#include "filter.glsl"

float brightness_at(float across, float up) {
    return luminance(source_at(place + vec2(across, up) * source_texel).rgb);
}

void main() {
    float rising = brightness_at(0.5, 0.5) - brightness_at(-0.5, -0.5);
    float falling = brightness_at(0.5, -0.5) - brightness_at(-0.5, 0.5);
    vec2 along = vec2(falling - rising, falling + rising);
    float contrast = max(abs(along.x), abs(along.y));
    float slant = min(abs(along.x), abs(along.y)) / (contrast + 1e-4);
    vec2 reach = along / (contrast + 1e-4) * mix(1.6, 0.4, saturate(1.5 * slant)) *
                 smoothstep(0.03, 0.09, contrast) * source_texel;
    pixel = 0.5 * (source_at(place + reach) + source_at(place - reach));
}
