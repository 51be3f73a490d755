#include "daylight_receiving.glsl"

#include "coarse.glsl"
#include "daylight.glsl"
#include "gbuffer.glsl"
#include "shading.glsl"
#ifdef TRACED
#include "traced_light.glsl"
#endif

in vec2 place;
in vec3 ray;

out vec4 pixel;

float openness(Surface surface) {
#if QUALITY == LOW
    return 1.0;
#else
    return enlarged(place, surface.depth).r;
#endif
}

void main() {
    receive_daylight();
    Surface surface = surface_at(ivec2(gl_FragCoord.xy));
    vec3 position = eye + ray * surface.depth;
    vec3 view = -normalize(ray);
    vec3 sunned = position + to_sun * own_shadow_metres(surface);
#ifdef TRACED
    float unshadowed = traced_sunshine(sunned, surface.normal, SUN_RAYS);
    vec3 reflection = traced_reflection(surface, position, view);
#else
    float unshadowed = sunshine(sunned, surface.normal);
    vec3 reflection = surroundings(reflect(-view, surface.normal), surface.roughness);
#endif
    float open = openness(surface);
    vec3 light = shade_by_day(surface, view, to_sun, sunlight, unshadowed,
                              ambient_light(surface.normal) * open, reflection * open);
    pixel = vec4(fogged(light, position), 1.0);
}
