// Comes before every other shader. Colours are linear until display() is applied.

layout(std140) uniform View {
    mat4 world_to_clip;
    mat4 world_to_level_shadow;
    mat4 world_to_figure_shadow;
    vec4 eye;
    vec4 sun; // w: a texel of the level's shadow map, in metres
};

uniform sampler2DShadow level_shadow;
uniform sampler2DShadow figure_shadow;

const vec3 SUNLIGHT = vec3(1.15, 0.98, 0.72);
const vec3 SKYLIGHT = vec3(0.30, 0.35, 0.54);
const vec3 GROUNDLIGHT = vec3(0.40, 0.30, 0.22);
const vec3 HORIZON = vec3(0.80, 0.82, 0.86);

// A gamma of 2 is near enough to sRGB, and far cheaper on a software driver.
vec3 linear(vec3 colour) {
    return colour * colour;
}

vec3 display(vec3 light) {
    vec3 excess = max(light - 0.7, 0.0);
    return sqrt(min(light, 0.7) + 0.3 * excess / (0.3 + excess));
}

float random(vec2 cell) {
    vec2 mixed = fract(cell * vec2(0.3719, 0.5347) + 0.137) * 23.0;
    return fract(mixed.x * mixed.y * (mixed.x + mixed.y));
}

// Looking up a little off the surface keeps it from shadowing itself.
vec3 level_shadow_place(vec3 position, vec3 normal) {
    vec3 lifted = position + normal * (1.8 * sun.w + 0.01);
    return (world_to_level_shadow * vec4(lifted, 1.0)).xyz * 0.5 + 0.5;
}

float sunshine(sampler2DShadow map, vec3 place) {
#if FINE
    vec2 wide = vec2(0.9, 0.35) / vec2(textureSize(map, 0));
    return 0.25 * (textureLod(map, place + vec3(wide.x, wide.y, 0.0), 0.0) +
                   textureLod(map, place + vec3(-wide.y, wide.x, 0.0), 0.0) +
                   textureLod(map, place + vec3(-wide.x, -wide.y, 0.0), 0.0) +
                   textureLod(map, place + vec3(wide.y, -wide.x, 0.0), 0.0));
#else
    return textureLod(map, place, 0.0);
#endif
}

vec3 ambient_light(vec3 normal) {
    return mix(GROUNDLIGHT, SKYLIGHT, normal.y * 0.5 + 0.5) * (1.0 + 0.2 * normal.x);
}

vec3 direct_light(vec3 normal) {
    return SUNLIGHT * max(dot(normal, sun.xyz), 0.0);
}

vec3 fogged(vec3 light, vec3 to_eye) {
    const float HALF_HIDDEN_METRES = 150.0;
    float depth = dot(to_eye, to_eye) / (HALF_HIDDEN_METRES * HALF_HIDDEN_METRES);
    return mix(HORIZON, light, 1.0 / (1.0 + depth));
}

// How much of a pixel a part's outline covers, from the metres to three edges and the metres that
// the pixel spans towards each. It fades before it would shimmer.
float outline(vec3 metres, vec3 span) {
    const float WIDTH = 0.012;
    vec3 blur = span + 1e-5;
    vec3 cover = clamp((WIDTH - metres) / blur + 0.5, 0.0, 1.0) * min(3.0 * WIDTH / blur, 1.0);
    return max(cover.x, max(cover.y, cover.z));
}
