in vec3 colour;
flat in float part;

out vec4 texel;

void main() {
    texel = vec4(encoded(colour), (part + 1.0) / 8.0);
}
