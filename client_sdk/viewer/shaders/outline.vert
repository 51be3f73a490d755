#include "daylight_carrying.glsl"

layout(location = 0) in vec4 strip;

uniform int line_pixels;

out vec4 ray_and_angle;        // that a line's width takes up
flat out ivec3 last_and_width; // the image's last pixel, and a line's width

void main() {
    vec2 place =
        vec2((gl_VertexID & 1) == 0 ? strip.x : strip.z, gl_VertexID < 2 ? strip.y : strip.w);
    float angle = 2.0 * length(clip_to_ray[1].xyz) * view_texel.y * float(line_pixels);
    ray_and_angle = vec4(ray_through(place), angle);
    last_and_width = ivec3(ivec2(view_size) - 1, line_pixels);
    carry_daylight();
    gl_Position = vec4(place * 2.0 - 1.0, 0.0, 1.0);
}
