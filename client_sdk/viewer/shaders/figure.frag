in vec3 to_eye;
in vec3 level_place;
in vec3 smooth_normal;
in vec4 albedo_and_glow;

out vec4 pixel;

void main() {
    vec3 normal = normalize(smooth_normal);
    vec3 view = normalize(to_eye);
    float shine = sunshine(level_shadow, level_place);
    float gleam = pow(max(dot(normal, normalize(view + sun.xyz)), 0.0), 48.0);
    float edge = 1.0 - max(dot(normal, view), 0.0);

    // Light from the eye keeps a figure's colour readable in the shade.
    vec3 light = ambient_light(normal) + direct_light(normal) * shine + 0.18 * (1.0 - edge);
    light *= albedo_and_glow.rgb;
    light += SUNLIGHT * 0.4 * gleam * shine + SKYLIGHT * 0.5 * edge * edge * edge;
    light = mix(light, albedo_and_glow.rgb * 1.5 + 0.3, albedo_and_glow.a);
    pixel = vec4(display(fogged(light, to_eye)), 1.0);
}
