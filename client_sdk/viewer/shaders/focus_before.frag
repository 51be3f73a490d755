// Spreads what lies before the sharp range over all that is around it. Alpha is how much it covers.
#include "focus_disc.glsl"

// The points crowd towards the middle, where small circles must be found, so each stands for an
// area that grows with its reach.
void main() {
    float widest = focus_blur * view_size.y + 1.0;
    float spacing = widest / float(TAPS);
    vec4 sum = vec4(0.0);
    vec2 direction = vec2(1.0, 0.0);
    for (int tap = 0; tap < TAPS; tap++) {
        float reach = (float(tap) + 0.5) * spacing;
        vec4 other = circle_at(direction * reach);
        float radius = max(-other.a, 0.5);
        float share = 2.0 * reach * spacing / (radius * radius);
        float weight = share * saturate(radius - reach + 0.5) * saturate(radius - 0.5);
        sum += vec4(other.rgb, 1.0) * weight;
        direction = NEXT_TAP * direction;
    }
    pixel = sum / max(sum.a, 1.0);
}
