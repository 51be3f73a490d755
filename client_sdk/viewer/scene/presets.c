#include "scene/presets.h"

#include <string.h>

typedef struct {
    rp_shading shading;
    uint32_t shadow_colour;
    float metal;
    float roughness;
    float shadow_mask;
    float highlight;
    float ignored_light;
    float subsurface;
    float depth_offset;
    float outline;
    rp_blend blend; // if opaque, the material keeps its own
} settings;

static const float sheer_opacity = 0.6F;

const char *const rp_preset_names[RP_PRESETS + 1] = {"face",           "body",
                                                     "hair",           "eye",
                                                     "brow",           "nail",
                                                     "metal",          "cloth",
                                                     "dithered_cloth", "translucent_cloth"};

static const settings presets[RP_PRESETS] = {
    {RP_SHADING_TOON, 0xe8c4c4, .roughness = 0.8F, .shadow_mask = 1, .subsurface = 0.3F,
     .outline = 0.7F},
    {RP_SHADING_TOON, 0xe0b8bc, .roughness = 0.5F, .subsurface = 0.5F, .outline = 0.85F},
    {RP_SHADING_TOON, 0xb8a8cc, .roughness = 0.35F, .highlight = 0.35F, .outline = 1},
    {RP_SHADING_TOON, 0xc8c4dc, .roughness = 0.1F, .shadow_mask = 1, .highlight = 0.6F,
     .ignored_light = 0.7F},
    {RP_SHADING_TOON, 0xc8c4dc, .roughness = 0.8F, .shadow_mask = 1, .ignored_light = 0.7F,
     .depth_offset = 0.04F},
    {RP_SHADING_HYBRID, 0xe0b8bc, .roughness = 0.25F, .highlight = 0.2F, .subsurface = 0.2F},
    {RP_SHADING_HYBRID, 0x8c88b0, .metal = 0.7F, .roughness = 0.38F, .outline = 1},
    {RP_SHADING_TOON, 0xb4accc, .roughness = 0.9F, .outline = 1},
    {RP_SHADING_TOON, 0xb4accc, .roughness = 0.9F, .blend = RP_BLEND_DITHER},
    {RP_SHADING_TOON, 0xc8c0dc, .roughness = 0.9F, .blend = RP_BLEND_TRANSLUCENT},
};

size_t rp_preset_named(const char *name) {
    size_t index = 0;
    while (index < RP_PRESETS && strcmp(rp_preset_names[index], name) != 0) {
        index++;
    }
    return index;
}

void rp_preset_apply(size_t preset, rp_mesh_material *material) {
    if (preset >= RP_PRESETS) {
        return;
    }
    const settings *chosen = &presets[preset];
    material->shading = chosen->shading;
    material->shadow_colour = rp_linear(rp_rgb(chosen->shadow_colour));
    material->metal = chosen->metal;
    material->roughness = chosen->roughness;
    material->shadow_mask = chosen->shadow_mask;
    material->highlight = chosen->highlight;
    material->lighting = 1 - chosen->ignored_light;
    material->subsurface = chosen->subsurface;
    material->depth_offset = chosen->depth_offset;
    material->outline = chosen->outline;
    if (chosen->blend != RP_BLEND_OPAQUE) {
        material->blend = chosen->blend;
        material->opacity = material->opacity < 1 ? material->opacity : sheer_opacity;
        material->is_double_sided = true;
    }
}
