#include "daylight.glsl"
#include "gbuffer.glsl"
#include "lamp.glsl"
#include "shading.glsl"

out vec4 pixel;

void main() {
    Surface surface = surface_at(ivec2(gl_FragCoord.xy));
    vec3 ray = ray_through(gl_FragCoord.xy * view_texel);
    vec3 position = eye + ray * surface.depth;
    vec3 away = position - lamp_place.xyz;
    vec3 to_lamp = -away * inversesqrt(dot(away, away) + 1e-8);
    vec3 light = shade_by_lamp(surface, -normalize(ray), to_lamp, lamp_strength(away, 0.0));
    pixel = vec4(light * clarity(position), 0.0);
}
