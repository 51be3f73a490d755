layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 corner_normal;
layout(location = 2) in vec3 corner_colour;
layout(location = 3) in vec3 corner_to_outline;

uniform mat4 projection;
uniform mat4 placement;

out vec3 to_eye;
out vec3 level_place;
out vec3 figure_place;
out vec3 to_outline;
out vec3 in_shade;
out vec3 from_sun;

void main() {
    vec3 position = (placement * vec4(corner, 1.0)).xyz;
    vec3 normal = mat3(placement) * corner_normal;
    to_eye = eye.xyz - position;
    to_outline = corner_to_outline;
    in_shade = linear(corner_colour) * ambient_light(normal);
    from_sun = linear(corner_colour) * direct_light(normal);
    level_place = level_shadow_place(position, normal);

    // A loose piece is in this map itself.
    figure_place = (world_to_figure_shadow * vec4(position + 0.1 * normal, 1.0)).xyz * 0.5 + 0.5;
    gl_Position = projection * vec4(position, 1.0);
}
