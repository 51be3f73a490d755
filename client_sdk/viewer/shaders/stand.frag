// Paints the stands' masonry: banners and dark doorways on walls, and arches that are open.
#include "stand.glsl"
#include "write_surface.glsl"

in vec2 pattern;
flat in int facing;
flat in vec3 normal;
flat in vec3 stone;
flat in vec3 trim;

// From the middle of an arch whose crown is that far down its bay.
float from_arch(float aside, float down, float crown, float radius) {
    return length(vec2(aside, max(crown + radius - down, 0.0))) - radius;
}

vec3 front_colour(float aside, float down) {
    float storey = mod(down, 1.5);
    bool has_banner = mod(pattern.x, 2.0) < 1.0 && down < 1.5;
    vec3 colour = stone * (storey < 0.06 ? 1.15 : storey < 0.1 ? 0.6 : 1.0);
    if (has_banner) {
        bool is_cloth = aside < 0.3 && down > 0.1 && down < 0.85 - 0.7 * aside;
        bool is_emblem = aside + abs(down - 0.4) < 0.13;
        return is_emblem ? vec3(0.9, 0.62, 0.14) : is_cloth ? trim : colour;
    }
    return from_arch(aside, storey, 0.28, 0.27) < 0.0 ? stone * vec3(0.1, 0.09, 0.14) : colour;
}

void main() {
    float aside = abs(fract(pattern.x) - 0.5);
    vec3 colour = stone * 0.6;
    if (facing == FRONT || facing == BACK) {
        colour = front_colour(aside, pattern.y);
    } else if (facing == SLOPE) {
        colour *= fract(pattern.y) < 0.5 ? 0.9 : 0.6;
    } else if (facing == ARCADE) {
        float outside = from_arch(aside, pattern.y, 0.42, 0.33);
        if (outside < 0.0 || (pattern.y < 0.12 && aside < 0.3)) {
            discard;
        }
        colour = abs(pattern.y - 0.26) < 0.06 ? trim : stone * (outside < 0.05 ? 0.7 : 1.0);
    }
    Surface surface = plain_surface(PBR, colour, normal);
    surface.roughness = 1.0;
    write_surface(surface);
}
