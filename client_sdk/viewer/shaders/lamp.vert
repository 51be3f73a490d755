// A volume that holds all that a lamp reaches: a ball, or the part of one within a cone.
#include "lamp_instance.glsl"

flat out vec4 lamp_place;
flat out vec4 lamp_light;
flat out vec4 lamp_axis;
flat out vec4 lamp_across;
flat out float lamp_pattern;

const int SIDES = 8;
const int BANDS = 4;

void main() {
    const float SLACK = 1.0 / cos(PI / float(SIDES));
    vec3 axis = direction_and_cone.xyz;
    float cone = direction_and_cone.w;
    vec3 across = across_and_softness.xyz;
    int ring = gl_VertexID / SIDES;
    float turn = 2.0 * PI * float(gl_VertexID % SIDES) / float(SIDES);
#ifdef SPOT
    float polar = cone * float(ring) / float(BANDS - 1);
    float reach = ring == BANDS ? 0.0 : position_and_range.w;
#else
    float polar = PI * float(ring) / float(BANDS);
    float reach = position_and_range.w;
#endif
    vec3 outwards = (across * cos(turn) + cross(axis, across) * sin(turn)) * SLACK;
    vec3 corner = (axis * cos(polar) + outwards * sin(polar)) * reach * SLACK;
    gl_Position = world_to_clip * vec4(position_and_range.xyz + corner, 1.0);
    lamp_place = position_and_range;
    lamp_light = light_and_beam;
    lamp_axis = vec4(axis, tan(cone));
    lamp_across = vec4(across, max(across_and_softness.w, 0.02));
    lamp_pattern = bulb_flame_pattern.z;
}
