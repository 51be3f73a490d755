// As rp_mesh_vertex.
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
uniform int first_joint;
uniform vec4 team_and_glow;

mat3x4 joint(float index) {
    int first = 3 * (first_joint + int(index));
    return mat3x4(texelFetch(joint_rows, first), texelFetch(joint_rows, first + 1),
                  texelFetch(joint_rows, first + 2));
}

mat3x4 skinning() {
    return joint(joints.x) * weights.x + joint(joints.y) * weights.y +
           joint(joints.z) * weights.z + joint(joints.w) * weights.w;
}

vec3 with_team(vec3 paint) {
    return linear(paint) * mix(vec3(1.0), team_and_glow.rgb, material_and_team.y);
}

// A depth offset changes only the depth, and not that of a shadow, whose projection has no eye.
vec4 projected(vec3 position) {
    float metres = nearing_and_offsets.x;
    vec4 clip = projection * vec4(position, 1.0);
    vec3 to_eye = eye - position;
    vec4 nearer = projection * vec4(position + to_eye * min(metres / length(to_eye), 0.5), 1.0);
    bool has_eye = vec3(projection[0].w, projection[1].w, projection[2].w) != vec3(0.0);
    bool moves = has_eye && metres > 0.0 && clip.w > 1e-3;
    return vec4(clip.xy, moves ? nearer.z / nearer.w * clip.w : clip.z, clip.w);
}
