// An instance for each chosen section: one opaque quad, from the chests of its first row to above
// the heads of its last.
#include "impostors.glsl"
#include "spectator.glsl"

uniform mat4 projection;

out vec2 seat_and_row;
flat out ivec3 seats_and_clip;
flat out vec4 cycles_and_share;
flat out vec2 shown;
flat out vec4 side;
flat out vec3 normal;

// Shares of a picture's height.
const float CHEST = 0.25;
const float SHOWN_HEIGHT = 0.38;

vec3 point_along(Row row, float share) {
    return row.first + row.step * (share * float(max(row.count, 1)) - 0.5);
}

void main() {
    Row front = row_of(gl_InstanceID, 0);
    Row back = row_of(gl_InstanceID, front.last_row);
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    float tallness = (reach_bottom_top.z - reach_bottom_top.y) * size_and_spread.x;
    vec3 middle = point_along(front, 0.5);
    vec3 to_eye = normalize(eye - middle);
    vec3 climb = point_along(back, 0.5) - middle + vec3(0.0, SHOWN_HEIGHT * tallness, 0.0);
    Stir stir = stir_at(middle + 0.5 * climb);

    // As many rows are painted as fit without being squashed.
    float room = length(cross(climb, to_eye)) / (SHOWN_HEIGHT * tallness);
    float rows = clamp(floor(room + 0.5), 1.0, float(front.last_row + 1));

    seat_and_row = corner * vec2(max(front.count, 1), rows);
    seats_and_clip = ivec3(front.first_seat, front.count, stir.clip);
    cycles_and_share = vec4(cycles_of(0), cycles_of(excited_clip), cycles_of(stir.clip), stir.share);
    shown = vec2(length(front.step) / (2.0 * reach_bottom_top.x * size_and_spread.x), SHOWN_HEIGHT);
    side = stir.side;
    normal = to_eye + vec3(0.0, 0.6, 0.0);

    // Those who are stirred stand up.
    float height = CHEST + corner.y * (SHOWN_HEIGHT + 0.3 * stir.share);
    float depth = corner.y * (1.0 + 0.5 / float(max(front.last_row, 1)));
    vec3 position = mix(point_along(front, corner.x), point_along(back, corner.x), depth);
    gl_Position = projection * vec4(position + vec3(0.0, height * tallness, 0.0), 1.0);
}
