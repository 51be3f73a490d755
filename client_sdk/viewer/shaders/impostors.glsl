// The atlas of impostors: a row of cells for each clip, with a run of frames for each side. A texel
// has an encoded colour, and in its alpha the part plus one, in eighths.

uniform vec3 reach_bottom_top;

const int IMPOSTOR_SIDES = 8;
const int IMPOSTOR_FRAMES = 16;
const ivec2 IMPOSTOR_CELL = ivec2(32, 48);

// The side from which a spectator is seen. Both directions are level, and need no unit length.
int side_seen(vec3 ahead, vec3 to_eye) {
    float turns = atan(cross(ahead, to_eye).y, dot(ahead.xz, to_eye.xz) + 1e-6) / (2.0 * PI);
    return int(turns * float(IMPOSTOR_SIDES) + float(IMPOSTOR_SIDES) + 0.5) % IMPOSTOR_SIDES;
}

ivec2 impostor_corner(int clip, int side, float phase) {
    return ivec2(side * IMPOSTOR_FRAMES + int(phase * float(IMPOSTOR_FRAMES)), clip) * IMPOSTOR_CELL;
}
