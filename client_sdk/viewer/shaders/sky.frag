#include "daylight_receiving.glsl"

#include "daylight.glsl"

uniform sampler2D cloud_shapes;
uniform float cloud_cover;
uniform float wind;
uniform float starlight;

in vec3 ray;

out vec4 pixel;

#ifdef NIGHT
// At most one to each cell of a grid on the dome, and never smaller than a pixel.
vec3 stars(vec3 direction) {
    vec2 place = direction.xz / (1.0 + abs(direction.y)) * 46.0;
    vec2 cell = floor(place);
    float rank = random(cell);
    vec2 apart = place - cell - 0.25 - 0.5 * vec2(random(cell + 71.0), random(cell.yx + 13.0));
    float size = clamp(length(fwidth(place)) * 0.8, 0.05, 0.25);
    float twinkle = 0.8 + 0.2 * sin(seconds * 3.0 + rank * 400.0);
    float spot = saturate(1.0 - length(apart) / size) * min(0.14 / size, 1.0);
    return mix(vec3(0.6, 0.75, 1.0), vec3(1.0, 0.85, 0.7), fract(rank * 37.0)) * spot * spot *
           pow(rank, 7.0) * twinkle * 2.5 * starlight;
}

vec3 heavens(vec3 direction, vec3 sky) {
    const float RADIUS = 0.04;
    vec3 apart = direction - to_sun;
    float away = length(apart);
    float seas = textureLod(cloud_shapes, vec2(apart.x + apart.z, apart.y) * 4.0, 0.0).r;
    float disc = 1.0 - smoothstep(0.93 * RADIUS, RADIUS, away);
    vec3 halo = sunlight * 0.006 / (away * away + 0.012);
    vec3 moon = (sunlight + luminance(sunlight)) * (7.0 - 4.5 * seas);
    return sky + mix(stars(direction) + halo, moon, disc);
}
#else
vec3 heavens(vec3 direction, vec3 sky) {
    float away = 1.0 - dot(direction, to_sun);
    float disc = 1.0 - smoothstep(0.0003, 0.0004, away);
    return sky + sunlight * (8.0 * disc + 0.0016 / (away + 0.002));
}
#endif

// The thickness of cloud and its slopes.
vec3 cloud_shape(vec3 direction) {
    vec2 drift = seconds * wind * vec2(0.0012, 0.0005);
    vec2 place = direction.xz / (abs(direction.y) + 0.45) * 0.34 + drift;
    vec3 shape = textureLod(cloud_shapes, place, 0.0).rgb - vec3(0.0, 0.5, 0.5);
#if QUALITY > LOW
    vec3 wisps = textureLod(cloud_shapes, place * 4.3 + drift, 0.0).rgb - vec3(0.6, 0.5, 0.5);
    shape += wisps * vec3(0.14, 0.25, 0.25);
#endif
    return shape;
}

// Their light, and how much they hide. A heap is lit where it is thin, on top and towards the sun.
vec4 clouds(vec3 direction, vec3 sky) {
    vec3 shape = cloud_shape(direction);
    float thickness = shape.r - 1.05 + 0.25 * sqrt(cloud_cover) + 0.6 * cloud_cover;
    float slope = dot(shape.gb, 0.6 * to_sun.xz - direction.xz);
    float lit = smoothstep(0.0, 1.0, 0.95 - 1.9 * thickness - 1.3 * slope);
    float silver = saturate(dot(direction, to_sun));
    vec3 shine = sunlight / max(0.8 * sunlight.r, 1.0);
    vec3 shade = 0.45 * sky + 0.3 * horizon(direction) + 0.3 * luminance(sky) + 0.05 * shine;
    vec3 gleam = (0.36 * shine + 0.12 * near_horizon) * (0.9 + 0.4 * silver * silver);
    return vec4(shade + gleam * lit,
                smoothstep(0.0, 0.06, thickness) * smoothstep(0.02, 0.2, direction.y));
}

// Fog reaches a little way up the sky, and further the denser it is.
float sky_clarity(vec3 direction) {
    float rise = max(direction.y, 1e-4);
    float fog = 4.0 * fog_density / rise;
    return exp2(-fog * fog - mist_depth(eye.y + rise * FAR_METRES, FAR_METRES));
}

void main() {
    receive_daylight();
    vec3 direction = normalize(ray);
    vec3 sky = clear_sky(direction);
    vec4 cloud = clouds(direction, sky);
    vec3 light = mix(heavens(direction, sky), cloud.rgb, cloud.a);
    pixel = vec4(mix(horizon(direction), light, sky_clarity(direction)), 1.0);
}
