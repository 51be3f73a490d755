// Comes before every other shader. Light is linear until the tone pass.

#define LOW 0
#define MEDIUM 1
#define HIGH 2

// As in render/view.c.
layout(std140) uniform View {
    mat4 world_to_clip;
    mat4 clip_to_ray;
    vec3 eye;
    float seconds;
    vec2 view_size;
    vec2 view_texel;
    float sharp_from;
    float sharp_to;
    float focus_blur;
    float focus_falloff;
};

const float PI = 3.14159265;
const float FAR_METRES = 1500.0;

float saturate(float value) {
    return clamp(value, 0.0, 1.0);
}

// A gamma of 2 is near enough to sRGB, and far cheaper on a software driver.
vec3 linear(vec3 colour) {
    return colour * colour;
}

vec3 encoded(vec3 light) {
    return sqrt(light);
}

float luminance(vec3 light) {
    return dot(light, vec3(0.2126, 0.7152, 0.0722));
}

// From the eye through a place on the screen, from 0 to 1. It reaches a depth of one metre.
vec3 ray_through(vec2 place) {
    return mat3(clip_to_ray) * vec3(place * 2.0 - 1.0, 1.0);
}

float random(vec2 cell) {
    vec2 mixed = fract(cell * vec2(0.3719, 0.5347) + 0.137) * 23.0;
    return fract(mixed.x * mixed.y * (mixed.x + mixed.y));
}
