out vec3 ray;

// One triangle that covers the screen, behind everything else.
void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    mat3 turn = mat3(world_to_clip[0].xyw, world_to_clip[1].xyw, world_to_clip[2].xyw);
    ray = inverse(turn) * vec3(corner, 1.0);
    gl_Position = vec4(corner, 1.0, 1.0);
}
