#include "part_edge.glsl"
#include "write_surface.glsl"

in vec3 to_outline;
in vec3 normal;
in vec3 albedo;

void main() {
    write_surface(plain_surface(PBR, albedo * (1.0 - 0.55 * part_edge(to_outline)), normal));
}
