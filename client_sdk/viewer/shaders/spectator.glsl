// Where a spectator sits and what it is doing. render/crowd_pass.c sets the uniforms.
#include "baked_parts.glsl"

const int SECTION_ROWS = 8;
const int ROW_SEATS = 8;
const int RIPPLES = 6;

uniform samplerBuffer seat_rows;
uniform samplerBuffer chosen_sections;
uniform vec2 size_and_spread;
uniform float clip_seconds[8];
uniform float excitement;
uniform int excited_clip;

// Three for each: its origin and speed; its age, seconds, share and clip; its side's colour. One
// that goes round has a speed below 0, and the bearing that it starts from in place of a height.
uniform vec4 ripples[3 * RIPPLES];
uniform int ripple_count;

struct Row {
    int first_seat; // its number in the whole crowd
    int count;
    int last_row; // of its section
    vec3 first;
    vec3 step;
    vec3 ahead;
};

// What the ripples ask of the spectators at one place.
struct Stir {
    int clip;
    float share;
    vec4 side;
};

Row row_of(int chosen, int row) {
    int index = int(texelFetch(chosen_sections, chosen / 4)[chosen % 4]) * SECTION_ROWS + row;
    vec4 first = texelFetch(seat_rows, 2 * index);
    vec4 step = texelFetch(seat_rows, 2 * index + 1);
    return Row(index * ROW_SEATS, int(first.w), int(step.w), first.xyz, step.xyz,
               normalize(vec3(step.z, 0.0, 1e-6 - step.x)));
}

Stir stir_at(vec3 place) {
    Stir stir = Stir(0, 0.0, vec4(0.0));
    for (int index = 0; index < 3 * ripple_count; index += 3) {
        vec4 source = ripples[index];
        vec4 timing = ripples[index + 1];
        vec3 away = place - source.xyz;
        float way = source.w < 0.0 ? mod(atan(away.x, away.z) - source.y, 2.0 * PI) : length(away);
        float age = timing.x - way / abs(source.w);
        float presence = saturate(min(age, timing.y - age) / min(0.5 * timing.y, 0.5));
        if (presence * timing.z >= stir.share) {
            stir.clip = int(timing.w);
            stir.share = presence * timing.z;
        }
        vec4 side = ripples[index + 2];
        stir.side = mix(stir.side, vec4(side.rgb, 1.0), presence * side.a);
    }
    return stir;
}

// A spectator's dice: x is how hard it is to move, y its phase, z its size and w its tempo.

float joined(vec4 rolled, float share) {
    const float EASE = 0.25;
    return smoothstep(0.0, EASE, share * (1.0 + EASE) - rolled.x);
}

bool has_joined(vec4 rolled, float share) {
    return joined(rolled, share) > 0.5;
}

float cycles_of(int clip) {
    return seconds / clip_seconds[clip];
}

float phase_after(float cycles, vec4 rolled) {
    return fract(cycles * (0.9 + 0.2 * rolled.w) + rolled.y);
}

float size_of(vec4 rolled) {
    return size_and_spread.x * (1.0 + size_and_spread.y * (2.0 * rolled.z - 1.0));
}

vec3 feet_of(Row row, int seat, vec4 rolled) {
    return row.first + row.step * (float(seat) + 0.3 * (rolled.w - 0.5));
}

const vec4 NOWHERE = vec4(2.0, 2.0, 2.0, 1.0);
