#include "spectator_picture.glsl"

in vec2 within;
flat in ivec2 corner;
flat in uint look;
flat in vec4 side;
flat in vec3 normal;

void main() {
    Texel texel = impostor_texel(corner, within);
    if (!is_shown(texel, look)) {
        discard;
    }
    write_spectator(dyed(texel.colour, look, texel.part, side), normal, texel.part);
}
