layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 corner_normal;
layout(location = 2) in vec3 corner_colour;

uniform mat4 projection;

out vec2 masonry;
flat out float stagger;
flat out vec3 normal;
flat out vec3 albedo;

void main() {
    normal = dot(corner_normal, eye - corner) < 0.0 ? -corner_normal : corner_normal;
    albedo = linear(corner_colour);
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
