// It hands the settings on as flat inputs; daylight_values.glsl says why.
#include "screen.glsl"

uniform float exposure;
uniform float bloom_strength;
uniform float saturation;
uniform vec3 tint;
uniform vec4 vignette;

flat out vec2 exposure_and_bloom;
flat out vec4 tint_and_saturation;
flat out vec4 vignette_cover;

void main() {
    cover_screen();
    exposure_and_bloom = vec2(exposure, bloom_strength);
    tint_and_saturation = vec4(tint, saturation);
    vignette_cover = vignette;
}
