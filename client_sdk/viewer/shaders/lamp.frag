#include "daylight.glsl"
#include "gbuffer.glsl"
#include "lamp.glsl"
#include "shading.glsl"
#include "trace.glsl"

out vec4 pixel;

void main() {
    Surface surface = surface_at(ivec2(gl_FragCoord.xy));
    vec3 ray = ray_through(gl_FragCoord.xy * view_texel);
    vec3 position = eye + ray * surface.depth;
    vec3 away = position - lamp_place.xyz;
    vec3 to_lamp = -away * inversesqrt(dot(away, away) + 1e-8);
    vec3 light = shade_by_lamp(surface, -normalize(ray), to_lamp, lamp_strength(away, 0.0));
#ifdef TRACED
    // What holds a lamp, such as a brazier's bowl, is not in its way.
    const float FITTING_METRES = 0.5;
    float reach = light != vec3(0.0) ? length(away) - FITTING_METRES : -1.0;
    light *= unmasked(surface, traced_clearance(position, surface.normal, to_lamp, reach));
#endif
    pixel = vec4(light * clarity(position), 0.0);
}
