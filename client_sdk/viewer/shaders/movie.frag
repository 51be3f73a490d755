#include "filter.glsl"

void main() {
    pixel = source_at(place);
}
