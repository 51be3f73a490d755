in vec3 to_eye;
in vec3 to_outline;
in vec3 in_shade;
in vec3 from_sun;

out vec4 pixel;

// Edges catch the light, so that cracks show.
void main() {
    float edge = outline(to_outline, fwidth(to_outline));
    vec3 light = mix(1.6 * in_shade + 0.4 * from_sun, vec3(1.2), edge);
    pixel = vec4(display(fogged(light, to_eye)), 1.0) * mix(0.4, 0.95, edge);
}
