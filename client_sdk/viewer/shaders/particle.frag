#include "gbuffer.glsl"

uniform sampler2DArray stamps;

in vec2 place;
in vec4 light;
flat in vec4 traits;

out vec4 pixel;

void main() {
    vec4 stamp = texture(stamps, vec3(place, traits.x));
    float behind = depth_at(ivec2(gl_FragCoord.xy)) - 1.0 / gl_FragCoord.w;
    float opacity = light.a * saturate(behind * traits.w);
    float core = stamp.a * stamp.a;
    vec3 colour = light.rgb * linear(stamp.rgb) / max(stamp.a, 0.004) + traits.z * core * core;
    pixel = vec4(colour, traits.y * stamp.a) * opacity;
}
