// Reads the atlas of impostors.
#include "impostors.glsl"
#include "spectator_look.glsl"
#include "spectator_surface.glsl"

uniform sampler2D impostors;

struct Texel {
    int part; // -1 where the picture is empty
    vec3 colour;
};

// `within` runs from 0 to 1 over the cell.
Texel impostor_texel(ivec2 corner, vec2 within) {
    ivec2 offset = ivec2(clamp(within, 0.0, 0.999) * vec2(IMPOSTOR_CELL));
    vec4 texel = texelFetch(impostors, corner + offset, 0);
    return Texel(int(texel.a * 8.0 + 0.5) - 1, linear(texel.rgb));
}

bool is_shown(Texel texel, uint look) {
    return texel.part >= 0 && has_part(look, texel.part);
}
