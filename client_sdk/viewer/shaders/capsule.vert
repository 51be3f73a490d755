layout(location = 0) in vec4 point; // xyz on a sphere; w is 0 for the lower half, 1 for the upper
layout(location = 1) in vec4 start_and_radius;
layout(location = 2) in vec4 end_and_glow;
layout(location = 3) in vec4 colour;

uniform mat4 projection;

out vec3 smooth_normal;
out vec4 albedo_and_glow;

void main() {
    vec3 axis = end_and_glow.xyz - start_and_radius.xyz;
    vec3 up = dot(axis, axis) > 1e-8 ? normalize(axis) : vec3(0.0, 1.0, 0.0);
    vec3 side = normalize(cross(up, abs(up.z) < 0.9 ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0)));
    smooth_normal = mat3(side, up, cross(side, up)) * point.xyz;
    vec3 position = start_and_radius.xyz + axis * point.w + smooth_normal * start_and_radius.w;
    albedo_and_glow = vec4(linear(colour.rgb), end_and_glow.w);
    gl_Position = projection * vec4(position, 1.0);
}
