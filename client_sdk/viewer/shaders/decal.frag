#include "gbuffer.glsl"

uniform sampler2DArray stamps;

flat in mat3 world_to_box;
flat in vec3 eye_in_box;
flat in vec4 tint;
flat in vec4 facing_and_stamp;
flat in float detail;

out vec4 pixel;

void main() {
    uvec4 traits = texelFetch(trait_buffer, ivec2(gl_FragCoord.xy), 0);
    vec3 normal = unfold(vec2(from_bits(traits.y, 0, 12), from_bits(traits.y, 12, 12)));
    vec3 ray = ray_through(gl_FragCoord.xy * view_texel);
    vec3 place = eye_in_box + world_to_box * ray * depth_of(traits);
    vec4 stamp = textureLod(stamps, vec3(place.xy * 0.5 + 0.5, facing_and_stamp.w), detail);
    float within = step(max(abs(place.x), abs(place.y)), 1.0) * saturate(4.0 - 4.0 * abs(place.z));
    float facing = smoothstep(0.2, 0.5, dot(normal, facing_and_stamp.xyz));
    pixel = stamp * vec4(tint.rgb, 1.0) * (tint.a * within * facing);
}
