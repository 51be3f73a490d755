layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 corner_normal;
layout(location = 2) in vec3 corner_colour;
layout(location = 3) in vec3 corner_to_outline;

uniform mat4 projection;
uniform mat4 placement;

out vec3 position;
out vec3 to_outline;
out vec3 normal;
out vec3 albedo;

void main() {
    position = (placement * vec4(corner, 1.0)).xyz;
    normal = mat3(placement) * corner_normal;
    to_outline = corner_to_outline;
    albedo = linear(corner_colour);
    gl_Position = projection * vec4(position, 1.0);
}
