// One of the 36 corners of a box with right-handed half axes, and the way that its face looks.
vec3 box_corner(mat3 axes, int number, out vec3 outward) {
    const vec2 CORNERS[6] =
        vec2[](vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, -1), vec2(1, 1), vec2(-1, 1));
    int face = number / 6;
    float side = face < 3 ? 1.0 : -1.0;
    vec2 corner = CORNERS[number % 6];
    outward = side * axes[face % 3];
    return outward + side * corner.x * axes[(face + 1) % 3] + corner.y * axes[(face + 2) % 3];
}
