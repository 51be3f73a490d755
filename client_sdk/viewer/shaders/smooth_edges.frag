// Red marks an edge on a pixel's left, and green one below it. An edge that is faint beside a
// stronger one is left out, since it would break the outline that the stronger one belongs to.
#include "filter.glsl"

float contrast(vec4 first, vec4 second) {
    return peak_of(abs(first.rgb - second.rgb));
}

void main() {
    const float FAINTEST = 0.06;
    vec4 centre = neighbour(0, 0);
    vec4 left = neighbour(-1, 0);
    vec4 below = neighbour(0, -1);
    vec2 own = vec2(contrast(centre, left), contrast(centre, below));
    vec2 ahead = vec2(contrast(centre, neighbour(1, 0)), contrast(centre, neighbour(0, 1)));
    vec2 behind = vec2(contrast(left, neighbour(-2, 0)), contrast(below, neighbour(0, -2)));
    vec2 strongest = max(own, max(ahead, behind));
    pixel = vec4(step(max(FAINTEST, 0.4 * max(strongest.x, strongest.y)), own), 0.0, 1.0);
}
