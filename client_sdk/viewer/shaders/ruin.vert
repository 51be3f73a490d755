layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 corner_normal;
layout(location = 2) in vec3 corner_colour;
layout(location = 3) in vec3 corner_to_outline;
layout(location = 4) in vec2 mesh_and_inner;

uniform mat4 projection;
uniform samplerBuffer placements; // a position and a rotation for each mesh

out vec3 position;
out vec3 to_outline;
out vec3 normal;
out vec3 albedo;
out vec3 grain; // where it is in its structure
flat out float inner;

vec3 turned(vec4 rotation, vec3 vector) {
    return vector + 2.0 * cross(rotation.xyz, cross(rotation.xyz, vector) + rotation.w * vector);
}

void main() {
    int first = 2 * int(mesh_and_inner.x);
    vec4 rotation = texelFetch(placements, first + 1);
    position = texelFetch(placements, first).xyz + turned(rotation, corner);
    normal = turned(rotation, corner_normal);
    to_outline = corner_to_outline;
    albedo = linear(corner_colour);
    grain = corner;
    inner = mesh_and_inner.y;
    gl_Position = projection * vec4(position, 1.0);
}
