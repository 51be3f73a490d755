// Bilinear. Above the low preset it is also sharpened, within the range of what is around it.
#include "filter.glsl"

void main() {
    pixel = source_at(place);
#if QUALITY > LOW
    vec4 least = pixel;
    vec4 most = pixel;
    vec4 mean = vec4(0.0);
    for (int index = 0; index < 4; index++) {
        vec4 other = source_at(place + 0.6 * corner_of(index) * source_texel);
        least = min(least, other);
        most = max(most, other);
        mean += 0.25 * other;
    }
    pixel = clamp(pixel + 0.7 * (pixel - mean), least, most);
#endif
}
