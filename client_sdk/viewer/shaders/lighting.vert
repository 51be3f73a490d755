#include "daylight_carrying.glsl"
#include "screen.glsl"

void main() {
    cover_screen();
    carry_daylight();
}
