// The sun's shadows and two bounces of reflection, by rays.
#define LAMP_TABLE
#include "daylight.glsl"
#include "lamp.glsl"
#include "shading.glsl"
#include "trace.glsl"

uniform samplerBuffer lamp_rows;
uniform int lamp_count;

const int BOUNCES = 2;
const int SUN_RAYS = 8;
const float SUN_RADIUS = 0.008;

// Rays are sharp, so between these two a rough surface goes over to the blurred sky.
const float SHARP_ROUGHNESS = 0.2;
const float BLURRED_ROUGHNESS = 0.6;

float sharpness(Surface surface) {
    return surface.model == TOON
               ? 0.0
               : 1.0 - smoothstep(SHARP_ROUGHNESS, BLURRED_ROUGHNESS, surface.roughness);
}

// The share of the sun's disc that is in sight, from a spiral that each pixel turns its own way.
float traced_sunshine(vec3 position, vec3 normal, int rays) {
    vec3 across = normalize(cross(to_sun, vec3(1e-3, 1.0, 0.0)));
    float turn = fract(52.983 * fract(dot(gl_FragCoord.xy, vec2(0.06711, 0.00584))));
    float sum = 0.0;
    for (int ray = 0; ray < rays; ray++) {
        float angle = 2.0 * PI * (turn + float(ray) / float(rays));
        vec3 aside = across * cos(angle) + cross(to_sun, across) * sin(angle);
        aside *= SUN_RADIUS * sqrt(float(ray) / float(rays));
        sum += traced_clearance(position, normal, to_sun + aside, FAR_METRES);
    }
    return sum / float(rays);
}

vec3 lamplight(Surface surface, vec3 position, vec3 view) {
    vec3 light = vec3(0.0);
    for (int lamp = 0; lamp < lamp_count; lamp++) {
        lamp_place = texelFetch(lamp_rows, 5 * lamp);
        lamp_light = texelFetch(lamp_rows, 5 * lamp + 1);
        lamp_axis = texelFetch(lamp_rows, 5 * lamp + 2);
        lamp_axis.w = tan(lamp_axis.w);
        lamp_across = texelFetch(lamp_rows, 5 * lamp + 3);
        lamp_across.w = max(lamp_across.w, 0.02);
        lamp_pattern = texelFetch(lamp_rows, 5 * lamp + 4).z;
        vec3 away = position - lamp_place.xyz;
        vec3 strength = lamp_strength(away, 0.0);
        strength *= lamp_axis.w > 0.0 ? through_cone(away, 0.0) : vec3(1.0);
        light += shade_by_lamp(surface, view, -normalize(away), strength);
    }
    return light;
}

// What lies in the mirror's direction from a surface.
vec3 traced_reflection(Surface surface, vec3 position, vec3 view) {
    vec3 light = vec3(0.0);
    vec3 share = vec3(1.0);
    for (int bounce = 0; bounce <= BOUNCES; bounce++) {
        vec3 direction = reflect(-view, surface.normal);
        vec3 sky = surroundings(direction, surface.roughness);
        vec3 origin = position + surface.normal * TRACE_LIFT;
        float sharp = bounce < BOUNCES ? sharpness(surface) : 0.0;
        Hit hit = trace(origin, direction, sharp > 0.0 ? FAR_METRES : -1.0, false);
        light += share * sky * (hit.facet < 0 ? 1.0 : 1.0 - sharp);
        if (hit.facet < 0) {
            break;
        }
        share *= sharp;
        surface = surface_of(hit, direction);
        position = origin + direction * hit.metres;
        view = -direction;
        float unshadowed = traced_sunshine(position, surface.normal, 1);
        light += share * (shade_by_day(surface, view, to_sun, sunlight, unshadowed,
                                       ambient_light(surface.normal), vec3(0.0)) +
                          lamplight(surface, position, view));
        share *= surface.model == TOON ? vec3(0.0) : reflected_share(surface, view);
    }
    return light;
}
