uniform samplerBuffer chips; // five rows each, as in scene/effects.h
uniform mat4 projection;

flat out vec3 normal;
flat out vec3 albedo;

// The tip on one side of an axis, pushed askew.
vec3 tip(mat3 axes, int axis, float side, float seed) {
    vec3 skew = fract(seed * vec3(91.7, 57.3, 33.1) * (float(axis) + 2.3 + 0.37 * side)) - 0.5;
    return 1.25 * side * axes[axis] + axes * skew;
}

void main() {
    int first = gl_VertexID / 24 * 5;
    int face = gl_VertexID / 3 % 8;
    vec4 centre = texelFetch(chips, first);
    mat3 axes = mat3(texelFetch(chips, first + 1).xyz, texelFetch(chips, first + 2).xyz,
                     texelFetch(chips, first + 3).xyz);
    vec3 sides = vec3(face & 1, face >> 1 & 1, face >> 2) * 2.0 - 1.0;
    vec3 one = tip(axes, 0, sides.x, centre.w);
    vec3 two = tip(axes, 1, sides.y, centre.w);
    vec3 three = tip(axes, 2, sides.z, centre.w);
    float turn = sides.x * sides.y * sides.z;
    int corner = gl_VertexID % 3;
    vec3 offset = corner == 0 ? one : (corner == 1) == (turn > 0.0) ? two : three;
    normal = turn * normalize(cross(two - one, three - one));
    albedo = linear(texelFetch(chips, first + 4).rgb) * (0.75 + 0.5 * fract(centre.w * 17.0));
    gl_Position = projection * vec4(centre.xyz + offset, 1.0);
}
