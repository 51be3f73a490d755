#include "spectator_surface.glsl"

in vec3 albedo;
in vec3 smooth_normal;
flat in int part;

void main() {
    write_spectator(albedo, smooth_normal, part);
}
