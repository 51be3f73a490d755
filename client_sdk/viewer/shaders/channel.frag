#include "gbuffer.glsl"

uniform int first_channel;
uniform int tiles_across;

in vec2 place;

out vec4 pixel;

const vec3 BACKDROP = vec3(0.06, 0.09, 0.2);
const vec3 MODEL_COLOURS[4] = vec3[](BACKDROP, vec3(0.3, 0.55, 0.95), vec3(1.0, 0.6, 0.2),
                                     vec3(0.35, 0.85, 0.45));

// In the order of rp_surface_channel_names. Depth is half as bright at ten metres.
vec3 colour_of(Surface surface, vec2 on_screen, int channel) {
    switch (channel) {
    case 0: return MODEL_COLOURS[surface.model];
    case 1: return encoded(surface.albedo);
    case 2: return surface.normal * 0.5 + 0.5;
    case 3: return vec3(surface.metal);
    case 4: return vec3(surface.roughness);
    case 5: return vec3(10.0 / (10.0 + surface.depth));
    case 6: return encoded(surface.tint);
    case 7: return encoded(vec3(surface.glow / MOST_GLOW));
    case 8: return vec3(surface.fixed_shadow);
    case 9: return vec3(surface.shadow_mask);
    case 10: return vec3(surface.highlight);
    case 11: return vec3(surface.lighting);
    case 12: return vec3(surface.subsurface);
    case 13: return vec3(surface.depth_offset / MOST_DEPTH_OFFSET);
    case 14: return vec3(surface.outline);
    default: return fract(eye + ray_through(on_screen) * surface.depth + 1e-3);
    }
}

void main() {
    vec2 tiles = place * float(tiles_across);
    ivec2 tile = ivec2(tiles);
    int channel = first_channel + tile.x + tiles_across * (tiles_across - 1 - tile.y);
    Surface surface = surface_at(ivec2(fract(tiles) * vec2(textureSize(trait_buffer, 0))));
    vec3 colour = colour_of(surface, fract(tiles), channel);
    pixel = vec4(surface.model == NO_SURFACE ? BACKDROP : colour, 1.0);
}
