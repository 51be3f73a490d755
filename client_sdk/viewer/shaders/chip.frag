#include "write_surface.glsl"

flat in vec3 normal;
flat in vec3 albedo;

void main() {
    write_surface(plain_surface(PBR, albedo, normal));
}
