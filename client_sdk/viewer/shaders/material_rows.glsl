// A mesh's materials, as render/mesh_buffers.c lays them out.
#include "surface.glsl"

uniform samplerBuffer material_rows;

struct Cover {
    float opacity;
    float cutoff; // below 0 it is dithered
    bool is_double_sided;
};

vec4 material_row(int material, int index) {
    return texelFetch(material_rows, 7 * material + index);
}

// `paint` is the vertices' colour, and `texel` the texture's. The flash adds to the glow.
Surface painted_surface(int material, vec4 paint, vec4 texel, float flash, out Cover cover) {
    vec4 colour = material_row(material, 0);
    vec4 tint_and_glow = material_row(material, 1);
    vec4 finish = material_row(material, 2);
    vec4 controls = material_row(material, 3);
    vec4 kind = material_row(material, 4);
    vec4 rest = material_row(material, 5);
    float vertex_shadow = kind.w;
    bool has_glow_colour = rest.y > 0.0;

    vec3 albedo = colour.rgb * paint.rgb * linear(texel.rgb);
    Surface surface = plain_surface(int(kind.x), albedo, vec3(0.0, 1.0, 0.0));
    vec3 own_tint = surface.model == PBR ? albedo : albedo * tint_and_glow.rgb;
    surface.tint = has_glow_colour ? tint_and_glow.rgb : own_tint;
    surface.glow = tint_and_glow.a + 1.5 * flash;
    surface.metal = finish.x;
    surface.roughness = finish.y;
    surface.fixed_shadow = finish.z + vertex_shadow * (1.0 - paint.a);
    surface.shadow_mask = finish.w;
    surface.highlight = controls.x;
    surface.lighting = controls.y;
    surface.subsurface = controls.z;
    surface.outline = controls.w;
    surface.depth_offset = rest.x;
    cover = Cover(colour.a * texel.a * max(paint.a, vertex_shadow), kind.y, kind.z > 0.0);
    return surface;
}
