layout(location = 0) in vec4 centre_and_radius;
layout(location = 1) in vec4 rotation;
layout(location = 2) in vec3 half_size;
layout(location = 3) in vec4 colour;

// Both are in the shape's own space.
out vec3 entry;
flat out vec3 origin;
flat out vec4 size_and_radius;
flat out vec4 tint;

// A cube as one strip, facing outwards. Bits 0, 1 and 2 are x, y and z.
const int CORNERS[14] = int[](7, 6, 5, 4, 0, 6, 2, 7, 3, 5, 1, 0, 3, 2);

vec3 turned(vec4 turn, vec3 vector) {
    return vector + 2.0 * cross(turn.xyz, cross(turn.xyz, vector) + turn.w * vector);
}

void main() {
    vec3 corner = vec3((ivec3(CORNERS[gl_VertexID]) >> ivec3(0, 1, 2)) & 1) * 2.0 - 1.0;
    entry = corner * (half_size + centre_and_radius.w);
    origin = turned(vec4(-rotation.xyz, rotation.w), eye - centre_and_radius.xyz);
    size_and_radius = vec4(half_size, centre_and_radius.w);
    tint = colour;
    gl_Position = world_to_clip * vec4(centre_and_radius.xyz + turned(rotation, entry), 1.0);
}
