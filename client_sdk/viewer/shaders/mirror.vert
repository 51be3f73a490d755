uniform vec3 centre;
uniform vec3 across;
uniform vec3 along;

out vec3 position;
out vec2 metres;

// It is drawn a little nearer the eye than it is, so that what it lies on does not hide it.
void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    position = centre + across * corner.x + along * corner.y;
    metres = corner * vec2(length(across), length(along));
    gl_Position = world_to_clip * vec4(mix(position, eye, 0.004), 1.0);
}
