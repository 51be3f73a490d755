// Points that fill a disc, for gathering from the image of focus_circles.frag.
#include "filter.glsl"

const int TAPS = QUALITY == LOW ? 20 : QUALITY == MEDIUM ? 40 : 72;

// Successive points turn by the golden angle.
const mat2 NEXT_TAP = mat2(-0.7373688, 0.6754903, -0.6754903, -0.7373688);

// Unfiltered, since a mix of two depths belongs to neither. The offset is in the view's pixels.
vec4 circle_at(vec2 offset) {
    ivec2 size = textureSize(source, 0);
    return texelFetch(source, clamp(ivec2(gl_FragCoord.xy + 0.5 * offset), ivec2(0), size - 1), 0);
}
