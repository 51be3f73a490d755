#include "daylight.glsl"

in vec2 place;
in vec3 position;

uniform sampler2D picture;
uniform vec2 crop;
uniform vec2 leds;
uniform float brightness;

out vec4 pixel;

vec3 picture_at(vec2 where) {
#ifdef IS_TEST_CARD
    int bar = 7 - int(where.x * 7.0);
    return 0.6 * vec3(bar >> 1 & 1, bar >> 2 & 1, bar & 1);
#else
    return textureGrad(picture, (where - 0.5) * crop + 0.5, dFdx(place) * crop, dFdy(place) * crop)
        .rgb;
#endif
}

// A round lamp in each cell, whose mean over the cell is 1.
float lamp_at(vec2 within) {
    return 1.9 * (1.0 - smoothstep(0.32, 0.5, length(within - 0.5)));
}

// The lamps merge before they are small enough to shimmer.
void main() {
    vec2 cell = place * leds;
    vec2 cells_per_pixel = fwidth(cell);
    float closeness = 1.0 - smoothstep(0.14, 0.36, max(cells_per_pixel.x, cells_per_pixel.y));
    vec3 light = picture_at(mix(place, (floor(cell) + 0.5) / leds, closeness));
    light *= brightness * mix(1.0, lamp_at(fract(cell)), closeness);
    pixel = vec4(fogged(light, position), 0.0);
}
