// A view's coarse image: see render/coarse.h.

uniform vec2 coarse_size;
uniform vec4 near_plane;
uniform sampler2D coarse_image;

// From 0 to 1, in a pattern of three by three pixels that enlarged() smooths away.
float dither() {
    ivec2 cell = ivec2(gl_FragCoord.xy) % 3;
    return (float((cell.x + cell.y) % 3 * 3 + (cell.x + 2 * cell.y) % 3) + 0.5) / 9.0;
}

// How far along a ray the view begins, which for a mirror's is at the mirror.
float start_along(vec3 direction) {
    return -dot(near_plane, vec4(eye, 1.0)) / max(dot(near_plane.xyz, direction), 1e-5);
}

vec3 enlarged(vec2 place, float depth) {
    vec2 centre = place * coarse_size - 0.5;
    vec3 sum = vec3(0.0);
    float total = 0.0;
    for (int tap = 0; tap < 16; tap++) {
        vec2 cell = floor(centre) + vec2(tap & 3, tap >> 2) - 1.0;
        vec4 texel = texelFetch(coarse_image, ivec2(clamp(cell, vec2(0.0), coarse_size - 1.0)), 0);
        vec2 covered = min(2.0 - abs(cell - centre), 1.0);
        float apart = max(abs(texel.a - depth) / min(texel.a, depth) - 0.04, 0.0);
        float weight = covered.x * covered.y / (1.0 + 600.0 * apart * apart);
        sum += texel.rgb * weight;
        total += weight;
    }
    return sum / total;
}
