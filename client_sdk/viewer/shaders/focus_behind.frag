// Blurs what lies behind the sharp range, from itself alone. Where something lies before the range,
// it guesses what that hides, which will show through its soft edge. Alpha is 0 where it is sharp.
#include "focus_disc.glsl"

void main() {
    vec4 centre = circle_at(vec2(0.0));
    float radius = abs(centre.a);
    bool is_hidden = centre.a < 0.0;
    vec4 sum = vec4(centre.rgb, 1.0) * (is_hidden ? 0.01 : 1.0);
    vec2 direction = vec2(1.0, 0.0);
    for (int tap = 0; tap < TAPS; tap++) {
        float reach = radius * sqrt((float(tap) + 0.5) / float(TAPS));
        vec4 other = circle_at(direction * reach);
        float weight = is_hidden ? saturate(other.a - 0.5 * centre.a) + 0.01
                                 : saturate(other.a - reach + 1.0) * saturate(2.0 * other.a);
        sum += vec4(other.rgb, 1.0) * weight;
        direction = NEXT_TAP * direction;
    }
    pixel = sum / sum.a * saturate(radius);
}
