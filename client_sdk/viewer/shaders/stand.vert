#include "stand.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 face_normal;
layout(location = 2) in vec3 pattern_and_facing;
layout(location = 3) in vec3 stone_colour;
layout(location = 4) in vec3 trim_colour;

uniform mat4 projection;

out vec2 pattern;
flat out int facing;
flat out vec3 normal;
flat out vec3 stone;
flat out vec3 trim;

void main() {
    pattern = pattern_and_facing.xy;
    facing = int(pattern_and_facing.z);
    bool is_seen_from_behind = dot(face_normal, eye - position) < 0.0;
    normal = is_seen_from_behind ? -face_normal : face_normal;
    stone = stone_colour;
    trim = trim_colour;

    // From in front, the tiers hide the back wall, which is the largest face of all.
    bool is_hidden = facing == BACK && !is_seen_from_behind;
    gl_Position = is_hidden ? vec4(2.0, 2.0, 2.0, 1.0) : projection * vec4(position, 1.0);
}
