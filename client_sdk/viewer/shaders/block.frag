#include "write_surface.glsl"

in vec3 smooth_normal;
in vec4 albedo_and_glow;

void main() {
    Surface surface = plain_surface(PBR, albedo_and_glow.rgb, smooth_normal);
    surface.glow = 1.5 * albedo_and_glow.a;
    write_surface(surface);
}
