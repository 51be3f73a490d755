#include "write_surface.glsl"

in vec2 masonry;
flat in float stagger;
flat in vec3 normal;
flat in vec3 albedo;

// Levels have no textures. Faint blocks give the eye a scale, and fade before they would shimmer.
float blocks() {
    vec2 blur = fwidth(masonry) + 1e-4;
    vec2 place = masonry;
    place.x += stagger * floor(place.y);
    vec2 to_joint = 0.5 - abs(fract(place) - 0.5);
    vec2 joint = clamp((0.012 - to_joint) / blur + 0.5, 0.0, 1.0) * min(0.024 / blur, 1.0);
    float strength = clamp(1.0 - 2.0 * max(blur.x, blur.y), 0.0, 1.0);
    return 1.0 + strength * (0.13 * (random(floor(place)) - 0.5) - 0.24 * max(joint.x, joint.y));
}

void main() {
    write_surface(plain_surface(PBR, albedo * blocks(), normal));
}
