#include "baked_parts.glsl"
#include "write_surface.glsl"

uniform float stick_glow;

// Some of its colour shows whatever the light, so that a stand in shade stays bright.
void write_spectator(vec3 albedo, vec3 normal, int part) {
    bool is_stick = part >= FIRST_STICK_PART;
    Surface surface = plain_surface(PBR, albedo, normal);
    surface.roughness = 1.0;
    surface.shadow_mask = 1.0;
    surface.lighting = is_stick ? 0.0 : 0.87;
    surface.glow = is_stick ? stick_glow : 0.0;
    write_surface(surface);
}
