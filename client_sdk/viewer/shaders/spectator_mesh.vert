// An instance for each seat of each chosen section.
#include "baked.glsl"
#include "spectator.glsl"
#include "spectator_look.glsl"

uniform mat4 projection;

out vec3 albedo;
out vec3 smooth_normal;
flat out int part;

Posed pose_in(int clip, vec4 rolled) {
    return baked_pose(clip, phase_after(cycles_of(clip), rolled));
}

void main() {
    int seat = gl_InstanceID % ROW_SEATS;
    Row row = row_of(gl_InstanceID / (SECTION_ROWS * ROW_SEATS),
                     gl_InstanceID / ROW_SEATS % SECTION_ROWS);
    vec4 rolled = dice(uint(row.first_seat + seat));
    uint look = look_of(row.first_seat + seat);
    vec3 feet = feet_of(row, seat, rolled);
    Stir stir = stir_at(feet);

    Posed posed = pose_in(0, rolled);
    posed = blended(posed, pose_in(excited_clip, rolled), joined(rolled, excitement));
    posed = blended(posed, pose_in(stir.clip, rolled), joined(rolled, stir.share));

    mat3 turn = mat3(vec3(row.ahead.z, 0.0, -row.ahead.x), vec3(0.0, 1.0, 0.0), row.ahead);
    part = int(colour_and_part.a);
    albedo = dyed(colour_and_part.rgb, look, part, stir.side);
    smooth_normal = turn * posed.normal;
    vec3 position = feet + turn * posed.position * size_of(rolled);
    gl_Position =
        seat < row.count && has_part(look, part) ? projection * vec4(position, 1.0) : NOWHERE;
}
