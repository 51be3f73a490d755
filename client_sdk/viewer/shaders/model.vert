// As rp_mesh_vertex. FAR leaves out morphs and maps.
layout(location = 0) in vec3 point;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 uvs;
layout(location = 3) in vec4 colour;
layout(location = 4) in vec4 far_colour;
layout(location = 5) in vec4 joints;
layout(location = 6) in vec4 weights;
layout(location = 7) in vec2 material_and_team;
layout(location = 8) in vec3 nearing_and_offsets;

uniform mat4 projection;
uniform samplerBuffer joint_rows;
uniform samplerBuffer offset_rows;
uniform int first_joint;
uniform vec4 morph_weights[16];
uniform vec4 team_and_glow;

out vec3 position;
out vec3 smooth_normal;
out vec4 paint;
out vec4 map_places;
flat out int material;

mat3x4 joint(float index) {
    int first = 3 * (first_joint + int(index));
    return mat3x4(texelFetch(joint_rows, first), texelFetch(joint_rows, first + 1),
                  texelFetch(joint_rows, first + 2));
}

void morph(inout vec3 place, inout vec3 facing) {
    int first = int(nearing_and_offsets.y);
    for (int index = first; index < first + int(nearing_and_offsets.z); index++) {
        vec4 offset = texelFetch(offset_rows, 2 * index);
        float weight = morph_weights[int(offset.w) >> 2][int(offset.w) & 3];
        place += weight * offset.xyz;
        facing += weight * texelFetch(offset_rows, 2 * index + 1).xyz;
    }
}

// By the cofactors, which keep it square to its surface under any scale.
vec3 turned(vec3 facing, mat3 rows) {
    mat3 cofactors = mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
    vec3 direction = facing * cofactors * sign(dot(rows[0], cofactors[0]));
    return direction * inversesqrt(max(dot(direction, direction), 1e-30));
}

// Only the depth changes, and not that of a shadow, whose projection has no eye.
vec4 drawn_nearer(vec4 clip, float metres) {
    vec3 to_eye = eye - position;
    vec4 nearer = projection * vec4(position + to_eye * min(metres / length(to_eye), 0.5), 1.0);
    bool has_eye = vec3(projection[0].w, projection[1].w, projection[2].w) != vec3(0.0);
    bool moves = has_eye && metres > 0.0 && clip.w > 1e-3;
    return vec4(clip.xy, moves ? nearer.z / nearer.w * clip.w : clip.z, clip.w);
}

void main() {
    vec3 place = point;
    vec3 facing = normal;
#ifdef FAR
    paint = far_colour;
#else
    paint = colour;
    morph(place, facing);
#endif
    mat3x4 skin = joint(joints.x) * weights.x + joint(joints.y) * weights.y +
                  joint(joints.z) * weights.z + joint(joints.w) * weights.w;
    position = vec4(place, 1.0) * skin;
    smooth_normal = turned(facing, mat3(skin));
    paint.rgb = linear(paint.rgb) * mix(vec3(1.0), team_and_glow.rgb, material_and_team.y);
    map_places = uvs;
    material = int(material_and_team.x);
    gl_Position = drawn_nearer(projection * vec4(position, 1.0), nearing_and_offsets.x);
}
