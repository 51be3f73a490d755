// Each instance fills one cell of the atlas.
#include "baked.glsl"
#include "impostors.glsl"

uniform float clip_count;

out vec3 colour;
flat out float part;

void main() {
    const int CELLS = IMPOSTOR_SIDES * IMPOSTOR_FRAMES;
    ivec2 cell = ivec2(gl_InstanceID % CELLS, gl_InstanceID / CELLS);
    float turn = float(cell.x / IMPOSTOR_FRAMES) * 2.0 * PI / float(IMPOSTOR_SIDES);
    vec3 to_eye = vec3(sin(turn), 0.0, cos(turn));
    Posed posed = baked_pose(cell.y, float(cell.x % IMPOSTOR_FRAMES) / float(IMPOSTOR_FRAMES));

    // A stick is thickened, or it would fall between the texels.
    float reach = reach_bottom_top.x;
    bool is_stick = int(colour_and_part.a) >= FIRST_STICK_PART;
    float thickening = is_stick ? 0.25 * reach / float(IMPOSTOR_CELL.x) : 0.0;
    vec3 point = posed.position + posed.normal * thickening;
    vec2 within = vec2(dot(point, vec3(to_eye.z, 0.0, -to_eye.x)) / reach * 0.5 + 0.5,
                       (point.y - reach_bottom_top.y) / (reach_bottom_top.z - reach_bottom_top.y));
    vec2 place = (vec2(cell) + clamp(within, 0.0, 1.0)) / vec2(CELLS, clip_count);
    gl_Position = vec4(place * 2.0 - 1.0, -0.5 * dot(point, to_eye) / reach, 1.0);

    // An impostor has one normal, so some roundness is painted in.
    colour = colour_and_part.rgb * (is_stick ? 1.0 : 0.8 + 0.2 * dot(posed.normal, to_eye));
    part = colour_and_part.a;
}
