// The sun, its shadows, the light of the sky, and fog. By night the moon stands in for the sun.
#include "daylight_values.glsl"
#include "shadows.glsl"

uniform sampler2D sky_table;

// What a white, matt surface gives back of all but the sun.
vec3 ambient_light(vec3 normal) {
    return max(mix(light_from_below, light_from_above, normal.y * 0.5 + 0.5) +
                   light_from_sunward * dot(normal, sunward),
               0.0);
}

// It is also the colour of fog.
vec3 horizon(vec3 direction) {
    float facing = dot(direction, sunward) * 0.5 + 0.5;
    return mix(far_horizon, near_horizon, facing * facing * facing);
}

vec3 clear_sky(vec3 direction) {
    float facing = dot(direction, sunward) * inversesqrt(dot(direction.xz, direction.xz) + 1e-6);
    vec2 place = sqrt(clamp(vec2(0.5 - 0.5 * facing, direction.y), 0.0, 1.0));
    vec2 size = vec2(textureSize(sky_table, 0));
    return textureLod(sky_table, (place * (size - 1.0) + 0.5) / size, 0.0).rgb;
}

// What a surface of that roughness reflects from a direction, without the sun.
vec3 surroundings(vec3 direction, float roughness) {
    float height = direction.y / (abs(direction.y) + 0.05 + roughness);
#if QUALITY == LOW
    vec3 sky = zenith;
#else
    vec3 sky = clear_sky(direction);
#endif
    vec3 away = height > 0.0 ? mix(sky, light_from_above, roughness) : light_from_below;
    return mix(horizon(direction) * (1.0 - 0.6 * roughness), away, abs(height));
}

// How many times the mist halves what is seen over a distance, between the eye and a height.
float mist_depth(float height, float metres) {
    float start = max(eye.y - mist_level, 0.0) * mist_thinning;
    float end = max(height - mist_level, 0.0) * mist_thinning;
    float climb = abs(end - start) + 0.01;
    return mist_density * metres * exp2(-min(start, end)) * (1.0 - exp2(-climb)) / (0.6931 * climb);
}

// The share of a point's light that reaches the eye.
float clarity(vec3 position) {
    float metres = distance(position, eye);
    float fog = metres * fog_density;
    return exp2(-fog * fog - mist_depth(position.y, metres));
}

vec3 fogged(vec3 light, vec3 position) {
    return mix(horizon(normalize(position - eye)), light, clarity(position));
}
