#include "daylight.glsl"

in vec3 ray;

out vec4 pixel;

const vec3 ZENITH = vec3(0.07, 0.24, 0.66);

float smooth_noise(vec2 place) {
    vec2 cell = floor(place);
    vec2 blend = smoothstep(0.0, 1.0, place - cell);
    return mix(mix(random(cell), random(cell + vec2(1.0, 0.0)), blend.x),
               mix(random(cell + vec2(0.0, 1.0)), random(cell + 1.0), blend.x), blend.y);
}

float cloud(vec3 direction) {
    vec2 place = direction.xz / (abs(direction.y) + 0.18) * 1.7;
    float density = 0.58 * smooth_noise(place) + 0.28 * smooth_noise(place * 2.3 + 5.0) +
                    0.14 * smooth_noise(place * 5.9);
    return smoothstep(0.5, 0.8, density) * smoothstep(0.02, 0.2, direction.y);
}

void main() {
    vec3 direction = normalize(ray);
    float lowness = 1.0 - max(direction.y, 0.0);
    lowness *= lowness;
    vec3 light = mix(ZENITH, HORIZON, lowness * lowness * lowness);
    light = mix(light, vec3(1.05, 1.0, 0.95), 0.85 * cloud(direction));
    float from_sun = 1.0 - dot(direction, to_sun);
    light += sunlight * 0.004 / (from_sun + 0.001) * smoothstep(0.0, 0.1, direction.y);
    pixel = vec4(light, 1.0);
}
