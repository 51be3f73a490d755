layout(location = 0) in vec3 point;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 colour;
layout(location = 3) in vec4 joints;
layout(location = 4) in vec4 weights;

uniform mat4 projection;
uniform samplerBuffer joint_rows;
uniform int first_joint;
uniform vec4 side_and_glow;

out vec3 smooth_normal;
out vec4 albedo_and_glow;

mat3x4 joint(float index) {
    int first = 3 * (first_joint + int(index));
    return mat3x4(texelFetch(joint_rows, first), texelFetch(joint_rows, first + 1),
                  texelFetch(joint_rows, first + 2));
}

void main() {
    mat3x4 skin = joint(joints.x) * weights.x + joint(joints.y) * weights.y +
                  joint(joints.z) * weights.z + joint(joints.w) * weights.w;
    vec3 position = vec4(point, 1.0) * skin;
    smooth_normal = normalize(vec4(normal, 0.0) * skin);
    bool is_white = all(greaterThan(colour.rgb, vec3(0.998)));
    albedo_and_glow = vec4(linear(is_white ? side_and_glow.rgb : colour.rgb), side_and_glow.a);
    gl_Position = projection * vec4(position, 1.0);
}
