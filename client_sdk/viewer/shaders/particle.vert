#include "daylight.glsl"
#include "focus.glsl"

uniform samplerBuffer particles; // seven rows each, as in scene/effects.h

out vec2 place;
out vec4 light; // and opacity
flat out vec4 traits; // stamp, cover, heat, and how fast it fades near a surface

const vec2 CORNERS[6] =
    vec2[](vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, -1), vec2(1, 1), vec2(-1, 1));

// As if it were a ball that light goes some way into.
vec3 daylight_on(vec3 centre, vec3 position) {
    vec3 normal = normalize(normalize(position - centre) + 0.4 * normalize(eye - centre));
    return ambient_light(normal) +
           sunlight * (0.45 + 0.45 * dot(normal, to_sun)) * sunshine(position, to_sun);
}

void main() {
    int first = gl_VertexID / 6 * 7;
    vec2 corner = CORNERS[gl_VertexID % 6];
    vec4 centre = texelFetch(particles, first);
    vec4 across = texelFetch(particles, first + 1);
    vec4 along = texelFetch(particles, first + 2);
    vec4 twist = texelFetch(particles, first + 3);
    vec4 rest = texelFetch(particles, first + 6);
    light = texelFetch(particles, first + (corner.y < 0.0 ? 4 : 5));

    vec3 middle = centre.xyz + along.xyz * corner.y;
    vec3 side = across.xyz + twist.xyz * corner.y;
    bool is_ribbon = rest.w > 0.5;
    float wider = defocused_growth(is_ribbon ? middle : centre.xyz, side);
    float longer = is_ribbon ? 1.0 : defocused_growth(centre.xyz, along.xyz);
    vec3 position = centre.xyz + along.xyz * corner.y * longer + side * corner.x * wider;

    light.rgb *= mix(vec3(1.0), daylight_on(centre.xyz, position + 1e-4), along.w);
    light.rgb = mix(light.rgb * clarity(centre.xyz), fogged(light.rgb, centre.xyz), across.w);
    light.a /= wider * longer;
    place = vec2(corner.x * 0.5 + 0.5, corner.y < 0.0 ? rest.x : rest.y);
    traits = vec4(centre.w, across.w, rest.z, 1.0 / max(twist.w, 1e-3));
    gl_Position = world_to_clip * vec4(position, 1.0);
}
