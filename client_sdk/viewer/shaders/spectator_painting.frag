#include "spectator.glsl"
#include "spectator_picture.glsl"

in vec2 seat_and_row;
flat in ivec3 seats_and_clip;
flat in vec4 cycles_and_share;
flat in vec2 shown;
flat in vec4 side;
flat in vec3 normal;

const float LOWEST_SHOWN = 0.17;

void main() {
    int seat = seats_and_clip.x + int(seat_and_row.y) * ROW_SEATS + int(seat_and_row.x);
    vec4 rolled = dice(uint(seat));
    bool is_stirred = has_joined(rolled, cycles_and_share.w);
    bool is_excited = has_joined(rolled, excitement);
    int clip = is_stirred ? seats_and_clip.z : is_excited ? excited_clip : 0;
    float cycles =
        is_stirred ? cycles_and_share.z : is_excited ? cycles_and_share.y : cycles_and_share.x;

    vec2 cell = fract(seat_and_row);
    float lowest = LOWEST_SHOWN + 0.1 * rolled.z + 0.2 * cycles_and_share.w;
    vec2 within = vec2(0.5, lowest) + vec2(0.5 - cell.x, cell.y) * shown;
    Texel texel = impostor_texel(impostor_corner(clip, 0, phase_after(cycles, rolled)), within);
    uint look = look_of(seat);

    // Around a spectator are the clothes of those behind, in its shadow.
    if (!is_shown(texel, look) || seats_and_clip.y == 0) {
        texel = Texel(FIRST_DYED_PART, vec3(0.12 + 0.4 * cell.y));
        look >>= 5;
    }
    write_spectator(dyed(texel.colour, look, texel.part, side), normal, texel.part);
}
