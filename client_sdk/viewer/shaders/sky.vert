out vec3 ray;

// One triangle that covers the screen, behind everything else.
void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    vec4 point = clip_to_world * vec4(corner, 0.9, 1.0);
    ray = point.xyz / point.w - eye.xyz;
    gl_Position = vec4(corner, 1.0, 1.0);
}
