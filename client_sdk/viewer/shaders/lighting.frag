#include "coarse.glsl"
#include "daylight.glsl"
#include "gbuffer.glsl"
#include "shading.glsl"

in vec2 place;
in vec3 ray;

out vec4 pixel;

// A painted surface is not shadowed by what is this near, such as its own nose or hair: a shadow
// map is too coarse for that, and the edge would crawl.
const float OWN_SHADOW_METRES = 0.3;

float openness(Surface surface) {
#if QUALITY == LOW
    return 1.0;
#else
    return enlarged(place, surface.depth).r;
#endif
}

void main() {
    Surface surface = surface_at(ivec2(gl_FragCoord.xy));
    vec3 position = eye + ray * surface.depth;
    vec3 view = -normalize(ray);
    vec3 sunned = position + to_sun * (surface.model == PBR ? 0.0 : OWN_SHADOW_METRES);
    float unshadowed = sunshine(sunned, surface.normal);
    vec3 reflection = surroundings(reflect(-view, surface.normal), surface.roughness);
    float open = openness(surface);
    vec3 light = shade_by_day(surface, view, to_sun, sunlight, unshadowed,
                              ambient_light(surface.normal) * open, reflection * open);
    pixel = vec4(fogged(light, position), 1.0);
}
