// What the vertices of a baked mesh belong to, and what sets one copy of it apart from the next.

const int PLAIN_PART = 0;
const int FIRST_DYED_PART = 1;
const int FIRST_STICK_PART = 5;

uint scrambled(uint number) {
    number = (number + 1u) * 0x9e3779b1u;
    number = (number ^ number >> 15) * 0x85ebca77u;
    return number ^ number >> 13;
}

// Four numbers between 0 and 1.
vec4 dice(uint number) {
    return (vec4(ivec4(uvec4(scrambled(number)) >> uvec4(0u, 8u, 16u, 24u) & 255u)) + 0.5) / 256.0;
}
