layout(location = 0) in vec4 strip;

void main() {
    vec2 place =
        vec2((gl_VertexID & 1) == 0 ? strip.x : strip.z, gl_VertexID < 2 ? strip.y : strip.w);
    gl_Position = vec4(place * 2.0 - 1.0, 0.0, 1.0);
}
