#include "coarse.glsl"
#include "gbuffer.glsl"

in vec2 place;

out vec4 pixel;

void main() {
#if QUALITY == LOW
    pixel = vec4(textureLod(coarse_image, place, 0.0).rgb, 0.0);
#else
    pixel = vec4(enlarged(place, depth_at(ivec2(gl_FragCoord.xy))), 0.0);
#endif
}
