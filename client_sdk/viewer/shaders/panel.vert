uniform vec3 centre;
uniform vec3 across;
uniform vec3 along;

out vec2 place;
out vec3 position;

void main() {
    place = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    position = centre + across * (2.0 * place.x - 1.0) + along * (2.0 * place.y - 1.0);
    gl_Position = world_to_clip * vec4(position, 1.0);
}
