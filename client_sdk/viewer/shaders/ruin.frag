#include "part_edge.glsl"
#include "write_surface.glsl"

in vec3 to_outline;
in vec3 normal;
in vec3 albedo;
in vec3 grain;
flat in float inner;

// Three numbers from -0.5 to 0.5 for each facet. Two slanted lattices, one bending the other, cut
// any plane into ragged facets.
vec3 facet(vec3 point) {
    const mat3 SLANT = mat3(0.36, 0.48, -0.8, -0.8, 0.6, 0.0, 0.48, 0.64, 0.6);
    vec3 slanted = SLANT * point;
    vec3 cell = floor(slanted + abs(fract(SLANT * slanted * 0.7) - 0.5));
    float chance = random(cell.xy + cell.z * vec2(17.0, 29.0));
    return fract(chance * vec3(1.0, 13.0, 71.0)) - 0.5;
}

// A face that a break laid open is pitted, and paler than the weathered outside.
void main() {
    float blur = length(fwidth(grain));
    vec3 rough = facet(grain * 9.0) * saturate(1.5 - 9.0 * blur);
#if QUALITY > LOW
    rough += 0.6 * facet(grain.zxy * 31.0) * saturate(1.5 - 31.0 * blur);
#endif
    vec3 raw = mix(albedo, vec3(luminance(albedo)), 0.25) * (1.3 + 0.8 * rough.x) + 0.03;
    vec3 colour = mix(albedo, raw, inner) * (1.0 - 0.5 * part_edge(to_outline));
    Surface surface = plain_surface(PBR, colour, normalize(normal + 0.8 * inner * rough));
    surface.roughness = mix(0.75, 1.0, inner);
    write_surface(surface);
}
