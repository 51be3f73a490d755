// For a fragment shader that rp_image_filter draws with.

in vec2 place;

uniform sampler2D source;
uniform vec2 source_texel;
uniform vec2 target_texel;

out vec4 pixel;

vec4 source_at(vec2 where) {
    return textureLod(source, where, 0.0);
}

// The source's pixel at an offset from this one, if the images are of one size.
vec4 neighbour(int across, int up) {
    ivec2 wanted = ivec2(gl_FragCoord.xy) + ivec2(across, up);
    return texelFetch(source, clamp(wanted, ivec2(0), textureSize(source, 0) - 1), 0);
}

// One of four corners, from (-1, -1) to (1, 1).
vec2 corner_of(int index) {
    return vec2(index & 1, index >> 1) * 2.0 - 1.0;
}

float peak_of(vec3 light) {
    return max(light.r, max(light.g, light.b));
}

// A single value that is infinite or not a number would spread over the whole image.
vec3 finite(vec3 light) {
    return mix(vec3(0.0), min(light, 4096.0), greaterThan(light, vec3(0.0)));
}
