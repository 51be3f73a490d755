layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 corner_normal;
layout(location = 2) in vec3 corner_colour;

uniform mat4 projection;

invariant gl_Position;
out vec3 to_eye;
out vec3 level_place;
out vec3 figure_place;
out vec2 masonry;
flat out float stagger;
flat out vec3 in_shade;
flat out vec3 from_sun;

// All that can be is worked out here, since a software driver pays dearly for each pixel.
void main() {
    to_eye = eye.xyz - corner;
    vec3 normal = dot(corner_normal, to_eye) < 0.0 ? -corner_normal : corner_normal;
    in_shade = linear(corner_colour) * ambient_light(normal);
    from_sun = linear(corner_colour) * direct_light(normal);
    level_place = level_shadow_place(corner, normal);
    figure_place = (world_to_figure_shadow * vec4(corner, 1.0)).xyz * 0.5 + 0.5;
    if (abs(normal.y) > 0.5) {
        masonry = corner.xz / 1.25;
        stagger = 0.0;
    } else {
        vec2 along = normalize(vec2(-normal.z, normal.x));
        masonry = vec2(dot(corner.xz, along) / 1.5, corner.y / 0.75 + 0.02);
        stagger = 0.5;
    }
    gl_Position = projection * vec4(corner, 1.0);
}
