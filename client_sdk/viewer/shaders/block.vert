layout(location = 0) in vec4 centre_and_glow;
layout(location = 1) in mat3 axes;
layout(location = 4) in vec4 colour;

uniform mat4 projection;

out vec3 smooth_normal;
out vec4 albedo_and_glow;

const vec2 CORNERS[6] =
    vec2[](vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, -1), vec2(1, 1), vec2(-1, 1));

void main() {
    int face = gl_VertexID / 6;
    float side = face < 3 ? 1.0 : -1.0;
    vec2 corner = CORNERS[gl_VertexID % 6];
    vec3 outward = side * axes[face % 3];
    vec3 position = centre_and_glow.xyz + outward + side * corner.x * axes[(face + 1) % 3] +
                    corner.y * axes[(face + 2) % 3];
    smooth_normal = normalize(outward);
    albedo_and_glow = vec4(linear(colour.rgb), centre_and_glow.w);
    gl_Position = projection * vec4(position, 1.0);
}
