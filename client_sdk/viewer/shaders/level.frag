in vec3 to_eye;
in vec3 level_place;
in vec3 figure_place;
in vec2 masonry;
flat in float stagger;
flat in vec3 in_shade;
flat in vec3 from_sun;

out vec4 pixel;

// Levels have no textures. Faint blocks give the eye a scale, and fade before they would shimmer.
float blocks() {
    vec2 blur = fwidth(masonry) + 1e-4;
    vec2 place = masonry;
    place.x += stagger * floor(place.y);
    vec2 to_joint = 0.5 - abs(fract(place) - 0.5);
    vec2 joint = clamp((0.012 - to_joint) / blur + 0.5, 0.0, 1.0) * min(0.024 / blur, 1.0);
    float strength = clamp(1.0 - 2.0 * max(blur.x, blur.y), 0.0, 1.0);
    return 1.0 + strength * (0.13 * (random(floor(place)) - 0.5) - 0.24 * max(joint.x, joint.y));
}

void main() {
    float shine = sunshine(level_shadow, level_place) * sunshine(figure_shadow, figure_place);
    pixel = vec4(display(fogged(blocks() * (in_shade + from_sun * shine), to_eye)), 1.0);
}
