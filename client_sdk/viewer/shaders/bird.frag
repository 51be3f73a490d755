#include "write_surface.glsl"

in vec3 albedo;
in vec3 smooth_normal;

// Light comes through a wing, so its underside is only a little darker.
void main() {
    Surface surface = plain_surface(TOON, albedo, gl_FrontFacing ? smooth_normal : -smooth_normal);
    surface.tint = albedo * vec3(0.72, 0.72, 0.85);
    surface.outline = 0.0;
    write_surface(surface);
}
