out vec2 place;
out vec3 ray;

// One triangle that covers the screen, behind everything else.
void cover_screen() {
    place = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    ray = ray_through(place);
    gl_Position = vec4(place * 2.0 - 1.0, 1.0, 1.0);
}
