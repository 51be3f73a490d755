in vec3 to_eye;
in vec3 level_place;
in vec3 figure_place;
in vec3 to_outline;
in vec3 in_shade;
in vec3 from_sun;

out vec4 pixel;

void main() {
    float shine = sunshine(level_shadow, level_place) * sunshine(figure_shadow, figure_place);
    float joint = 1.0 - 0.55 * outline(to_outline, fwidth(to_outline));
    pixel = vec4(display(fogged(joint * (in_shade + from_sun * shine), to_eye)), 1.0);
}
