// The sun, its shadows, the light of the sky, and fog. render/daylight.c sets the uniforms.

uniform vec3 to_sun;
uniform vec3 sunlight;
uniform float shadow_texel_metres;
uniform mat4 world_to_still_shadow;
uniform mat4 world_to_moving_shadow;
uniform sampler2DShadow still_shadow;
uniform sampler2DShadow moving_shadow;

const vec3 SKYLIGHT = vec3(0.30, 0.35, 0.54);
const vec3 GROUNDLIGHT = vec3(0.40, 0.30, 0.22);
const vec3 HORIZON = vec3(0.80, 0.82, 0.86);

// From 0 in shadow to 1. Looking up a little off the surface keeps it from shadowing itself.
float sunshine(vec3 position, vec3 normal) {
    vec4 lifted = vec4(position + normal * (1.8 * shadow_texel_metres + 0.01), 1.0);
    return textureLod(still_shadow, (world_to_still_shadow * lifted).xyz * 0.5 + 0.5, 0.0) *
           textureLod(moving_shadow, (world_to_moving_shadow * lifted).xyz * 0.5 + 0.5, 0.0);
}

// What a white, matt surface gives back of all but the sun.
vec3 ambient_light(vec3 normal) {
    return mix(GROUNDLIGHT, SKYLIGHT, normal.y * 0.5 + 0.5) * (1.0 + 0.2 * normal.x);
}

// What a surface of that roughness reflects from a direction, without the sun.
vec3 surroundings(vec3 direction, float roughness) {
    float height = direction.y / (abs(direction.y) + 0.1 + roughness);
    return mix(HORIZON * (1.0 - 0.5 * roughness), height > 0.0 ? SKYLIGHT : GROUNDLIGHT,
               abs(height));
}

vec3 fogged(vec3 light, vec3 position) {
    const float HALF_HIDDEN_METRES = 150.0;
    vec3 away = (position - eye) / HALF_HIDDEN_METRES;
    return mix(HORIZON, light, 1.0 / (1.0 + dot(away, away)));
}
