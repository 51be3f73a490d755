// An instance for each chosen section, with a quad for each seat.
#include "impostors.glsl"
#include "spectator.glsl"
#include "spectator_look.glsl"

uniform mat4 projection;

out vec2 within;
flat out ivec2 corner;
flat out uint look;
flat out vec4 side;
flat out vec3 normal;

void main() {
    int seat = gl_VertexID / 4 % ROW_SEATS;
    Row row = row_of(gl_InstanceID, gl_VertexID / (4 * ROW_SEATS));
    vec4 rolled = dice(uint(row.first_seat + seat));
    vec3 feet = feet_of(row, seat, rolled);
    vec3 to_eye = normalize(eye - feet);
    Stir stir = stir_at(feet);
    int own_clip = has_joined(rolled, excitement) ? excited_clip : 0;
    int clip = has_joined(rolled, stir.share) ? stir.clip : own_clip;
    float phase = phase_after(cycles_of(clip), rolled);

    within = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1);
    corner = impostor_corner(clip, side_seen(row.ahead, to_eye), phase);
    look = look_of(row.first_seat + seat);
    side = stir.side;
    normal = to_eye + vec3(0.0, 0.6, 0.0);

    // It leans away from an eye that is above it, so as not to be seen edge on.
    vec3 level = normalize(vec3(to_eye.x, 0.0, to_eye.z + 1e-6));
    vec3 up = normalize(vec3(0.0, 1.0, 0.0) - level * max(to_eye.y, 0.0) * 0.7);
    vec3 offset = vec3(level.z, 0.0, -level.x) * (within.x * 2.0 - 1.0) * reach_bottom_top.x +
                  up * mix(reach_bottom_top.y, reach_bottom_top.z, within.y);
    gl_Position =
        seat < row.count ? projection * vec4(feet + offset * size_of(rolled), 1.0) : NOWHERE;
}
