#include "box.glsl"

layout(location = 0) in vec4 centre_and_glow;
layout(location = 1) in mat3 axes;
layout(location = 4) in vec4 colour;

uniform mat4 projection;

out vec3 smooth_normal;
out vec4 albedo_and_glow;

void main() {
    vec3 outward;
    vec3 position = centre_and_glow.xyz + box_corner(axes, gl_VertexID, outward);
    smooth_normal = normalize(outward);
    albedo_and_glow = vec4(linear(colour.rgb), centre_and_glow.w);
    gl_Position = projection * vec4(position, 1.0);
}
