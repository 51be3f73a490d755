#include "box.glsl"

layout(location = 0) in vec4 centre_and_stamp;
layout(location = 1) in vec3 across;
layout(location = 2) in vec3 normal;
layout(location = 3) in vec4 colour;

flat out mat3 world_to_box;
flat out vec3 eye_in_box;
flat out vec4 tint;
flat out vec4 facing_and_stamp;
flat out float detail;

void main() {
    const float STAMP_TEXELS = 128.0;
    mat3 axes = mat3(across, cross(normalize(normal), across), normal);
    vec3 outward;
    vec3 position = centre_and_stamp.xyz + box_corner(axes, gl_VertexID, outward);
    world_to_box = inverse(axes);
    eye_in_box = world_to_box * (eye - centre_and_stamp.xyz);
    tint = colour;
    facing_and_stamp = vec4(normalize(normal), centre_and_stamp.w);

    // Derivatives would jump at every edge in the G-buffer, so distance picks the level of detail.
    float pixel_metres =
        2.0 * length(clip_to_ray[1].xyz) * view_texel.y * distance(eye, centre_and_stamp.xyz);
    detail = log2(max(pixel_metres * STAMP_TEXELS / (2.0 * length(across)), 1.0));
    gl_Position = world_to_clip * vec4(position, 1.0);
}
