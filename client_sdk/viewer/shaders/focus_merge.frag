// Lays the blurred images over the sharp one. Each pixel's own depth decides whether what lies
// behind may cover it.
#include "focus.glsl"
#include "gbuffer.glsl"

in vec2 place;

uniform sampler2D behind_image;
uniform sampler2D before_image;

out vec4 pixel;

void main() {
    float radius = abs(blur_pixels(depth_at(ivec2(gl_FragCoord.xy))));
    vec4 behind = textureLod(behind_image, place, 0.0);
    pixel = behind / max(behind.a, 1e-3) * smoothstep(0.3, 1.5, radius);
#ifdef BLURS_BEFORE
    vec4 before = textureLod(before_image, place, 0.0);
    pixel = before + pixel * (1.0 - before.a);
#endif
}
