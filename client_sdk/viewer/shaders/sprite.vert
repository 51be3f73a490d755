#include "focus.glsl"

layout(location = 0) in vec4 centre_and_shape;
layout(location = 1) in vec3 across;
layout(location = 2) in vec3 along;
layout(location = 3) in vec4 colour;

out vec2 place;
flat out vec4 tint;
flat out int shape;

void main() {
    place = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
#ifdef IS_GUIDE
    vec2 growth = vec2(1.0);
    tint = colour;
#else
    vec2 growth = vec2(defocused_growth(centre_and_shape.xyz, across),
                       defocused_growth(centre_and_shape.xyz, along));
    tint = vec4(linear(colour.rgb), colour.a / (growth.x * growth.y));
#endif
    shape = int(centre_and_shape.w);
    vec3 position = centre_and_shape.xyz + across * place.x * growth.x + along * place.y * growth.y;
    gl_Position = world_to_clip * vec4(position, 1.0);
}
