// A spectator's colours and sticks, from its look: a scrambled number with four bits for each part.
#include "baked_parts.glsl"

const int SHADES = 16;

uniform vec3 palettes[FIRST_STICK_PART * SHADES];
uniform int fewest_sticks;
uniform int most_sticks;

// Most of a section's sticks are of one colour, or from afar they would blend to grey.
uint look_of(int seat) {
    const int FIRST_STICK_BIT = 4 * FIRST_STICK_PART;
    uint own = scrambled(uint(seat) + 0x100000u);
    uint shared_sticks = (scrambled(uint(seat >> 6)) & 15u) * 0x111u << FIRST_STICK_BIT;
    return own >> 29 == 0u ? own : (own & ((1u << FIRST_STICK_BIT) - 1u)) | shared_sticks;
}

bool has_part(uint look, int part) {
    int sticks = fewest_sticks + (int(look & 15u) * (most_sticks - fewest_sticks + 1) >> 4);
    return part < FIRST_STICK_PART + sticks;
}

// `side` is premultiplied.
vec3 dyed(vec3 colour, uint look, int part, vec4 side) {
    int palette = clamp(part, FIRST_DYED_PART, FIRST_STICK_PART) - FIRST_DYED_PART;
    vec3 dye = palettes[palette * SHADES + int(look >> uint(4 * part) & 15u)];
    dye = part >= FIRST_STICK_PART ? dye * (1.0 - side.a) + side.rgb : dye;
    return part == PLAIN_PART ? colour : colour * dye;
}
