#include "daylight.glsl"
#include "gbuffer.glsl"
#include "shading.glsl"

in vec3 ray;

out vec4 pixel;

void main() {
    Surface surface = surface_at(ivec2(gl_FragCoord.xy));
    vec3 position = eye + ray * surface.depth;
    vec3 view = -normalize(ray);
    vec3 light = shade_by_day(surface, view, to_sun, sunlight, sunshine(position, surface.normal),
                              ambient_light(surface.normal),
                              surroundings(reflect(-view, surface.normal), surface.roughness));
    pixel = vec4(fogged(light, position), 1.0);
}
