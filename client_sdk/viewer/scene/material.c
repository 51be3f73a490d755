#include "scene/material.h"

#include "scene/presets.h"
#include "stage/reading.h"

#include <stddef.h>
#include <stdio.h>
#include <string.h>

enum { MOST_MATERIALS = 1024, MOST_KEYS = 64 };

// As in shaders/surface.glsl.
#define MOST_GLOW 8.0F
#define MOST_DEPTH_OFFSET 0.15F

// Until a preset or a file gives one, the outline depends on the shading.
static const float unchosen = -1;

static const char *const map_keys[RP_MAPS] = {
    "texture",        "normal_map", "metal_roughness_map", "glow_map",
    "shadow_texture", "flow_map",   "fixed_shadow_map"};

static const char *const keys[] = {"preset",
                                   "shading",
                                   "blend",
                                   "colour",
                                   "shadow_colour",
                                   "glow_colour",
                                   "opacity",
                                   "cutoff",
                                   "metal",
                                   "roughness",
                                   "glow",
                                   "fixed_shadow",
                                   "shadow_mask",
                                   "highlight",
                                   "lighting",
                                   "subsurface",
                                   "depth_offset",
                                   "outline",
                                   "blood",
                                   "normal_strength",
                                   "flow_strength",
                                   "flow_speed",
                                   "tiling",
                                   "vertex_shadow",
                                   "team",
                                   "double_sided",
                                   "texture",
                                   "normal_map",
                                   "metal_roughness_map",
                                   "glow_map",
                                   "shadow_texture",
                                   "flow_map",
                                   "fixed_shadow_map",
                                   NULL};

static const rp_mapping plain_mapping = {0, {{1, 0, 0}, {0, 1, 0}}};

void rp_material_library_open(rp_material_library *library, rp_art *art) {
    const rp_datum *file = rp_art_object(art, rp_art_json(art, "art/materials.json"), NULL, NULL);
    library->art = art;
    library->sheet = rp_art_at_most(art, file, MOST_MATERIALS, "materials");
}

void rp_material_library_release(rp_material_library *library) {
    rp_bitmaps_release(&library->bitmaps);
}

bool rp_material_is_known(const rp_material_library *library, const char *name) {
    return rp_preset_named(name) < RP_PRESETS || rp_datum_member(library->sheet, name) != NULL;
}

float rp_srgb_of(float linear) {
    float level = glm_clamp_zo(linear);
    return level <= 0.0031308F ? 12.92F * level : 1.055F * powf(level, 1 / 2.4F) - 0.055F;
}

// So that it is shown as its author saw it.
static vec3s colour_from_gltf(const float *channels, float factor) {
    return rp_linear((rp_colour){rp_srgb_of(channels[0] * factor), rp_srgb_of(channels[1] * factor),
                                 rp_srgb_of(channels[2] * factor), 1});
}

static void take_texture(rp_material_library *library, rp_mesh_material *material, rp_map_kind kind,
                         const rp_art_texture *texture) {
    const rp_art_image *image = texture->image;
    if (image == NULL) {
        return;
    }
    const char *fault = NULL;
    uint8_t bitmap = image->bytes != NULL
                         ? rp_bitmaps_add(&library->bitmaps, image->bytes, image->size, &fault)
                         : RP_CHECKER_BITMAP;
    if (fault != NULL) {
        char cause[128];
        snprintf(cause, sizeof cause, "cannot use this texture: %s", fault);
        rp_art_complain_of_file(library->art, image->name, cause);
    }
    material->maps[kind] = (rp_map){
        bitmap, {(uint8_t)texture->wraps[0], (uint8_t)texture->wraps[1]}, texture->is_nearest};
    rp_mapping *mapping = &material->mappings[kind == RP_MAP_FIXED_SHADOW];
    mapping->uv_set = texture->uv_set;
    memcpy(mapping->transform, texture->transform, sizeof mapping->transform);
}

// The colour comes last, since the maps share the mapping of the last.
static void take_textures(rp_material_library *library, rp_mesh_material *material,
                          const rp_art_material *source) {
    take_texture(library, material, RP_MAP_FIXED_SHADOW, &source->occlusion_texture);
    take_texture(library, material, RP_MAP_GLOW, &source->emission_texture);
    take_texture(library, material, RP_MAP_METAL_ROUGHNESS, &source->metal_roughness_texture);
    take_texture(library, material, RP_MAP_NORMAL, &source->normal_texture);
    take_texture(library, material, RP_MAP_COLOUR, &source->colour_texture);
}

static rp_mesh_material from_gltf(const rp_art_material *source, rp_shading shading) {
    static const rp_blend blends[] = {[RP_ALPHA_OPAQUE] = RP_BLEND_OPAQUE,
                                      [RP_ALPHA_MASK] = RP_BLEND_MASK,
                                      [RP_ALPHA_BLEND] = RP_BLEND_TRANSLUCENT};
    float glow = fmaxf(source->emission[0], fmaxf(source->emission[1], source->emission[2]));
    return (rp_mesh_material){.shading = shading,
                              .blend = blends[source->alpha_mode],
                              .colour = colour_from_gltf(source->colour, 1),
                              .shadow_colour = rp_xyz(0.46F, 0.42F, 0.56F),
                              .glow_colour =
                                  colour_from_gltf(source->emission, glow > 0 ? 1 / glow : 0),
                              .opacity = glm_clamp_zo(source->colour[3]),
                              .cutoff = glm_clamp_zo(source->alpha_cutoff),
                              .metal = glm_clamp_zo(source->metal),
                              .roughness = glm_clamp_zo(source->roughness),
                              .glow = glm_clamp(glow, 0, MOST_GLOW),
                              .lighting = source->is_unlit ? 0 : 1,
                              .outline = unchosen,
                              .normal_strength = glm_clamp(source->normal_scale, -10, 10),
                              .fixed_shadow_strength = glm_clamp_zo(source->occlusion_strength),
                              .flow_strength = 0.25F,
                              .flow_speed = 0.5F,
                              .tiling = 1,
                              .has_glow_colour = glow > 0,
                              .is_double_sided = source->is_double_sided,
                              .mappings = {plain_mapping, plain_mapping}};
}

rp_mesh_material rp_material_make(rp_material_library *library, const rp_art_material *source,
                                  rp_shading shading) {
    rp_mesh_material material = from_gltf(source, shading);
    take_textures(library, &material, source);
    rp_preset_apply(rp_preset_named(source->name), &material);
    rp_material_change(library, &material, rp_datum_member(library->sheet, source->name));
    return material;
}

static void change_map(rp_material_library *library, const rp_datum *datum, rp_map *map) {
    const char *path = rp_art_text(library->art, datum, NULL);
    if (path == NULL) {
        return;
    }
    size_t size = 0;
    const void *bytes = rp_art_file(library->art, path, &size);
    const char *fault = "there is no such file";
    map->bitmap =
        bytes != NULL ? rp_bitmaps_add(&library->bitmaps, bytes, size, &fault) : RP_CHECKER_BITMAP;
    if (fault != NULL) {
        char cause[384];
        snprintf(cause, sizeof cause, "cannot use \"%.200s\": %s", path, fault);
        rp_art_complain(library->art, datum, cause);
    }
}

static bool change_colour(rp_view_form form, const char *key, vec3s *colour) {
    uint32_t digits = rp_art_colour(form.art, rp_datum_member(form.object, key), UINT32_MAX);
    if (digits != UINT32_MAX) {
        *colour = rp_linear(rp_rgb(digits));
    }
    return digits != UINT32_MAX;
}

#define NUMBER(key, most) \
    { #key, offsetof(rp_mesh_material, key), most }

typedef struct {
    const char *key;
    size_t offset;
    float most;
} number_key;

static const number_key numbers[] = {NUMBER(opacity, 1),
                                     NUMBER(cutoff, 1),
                                     NUMBER(metal, 1),
                                     NUMBER(roughness, 1),
                                     NUMBER(glow, MOST_GLOW),
                                     NUMBER(fixed_shadow, 1),
                                     NUMBER(shadow_mask, 1),
                                     NUMBER(highlight, 1),
                                     NUMBER(lighting, 1),
                                     NUMBER(subsurface, 1),
                                     NUMBER(depth_offset, MOST_DEPTH_OFFSET),
                                     NUMBER(outline, 1),
                                     NUMBER(normal_strength, 10),
                                     NUMBER(flow_strength, 10),
                                     NUMBER(flow_speed, 100),
                                     NUMBER(tiling, 1000),
                                     NUMBER(blood, 1),
                                     {NULL, 0, 0}};

static float *number_in(rp_mesh_material *material, const number_key *entry) {
    return (float *)((char *)material + entry->offset);
}

static void change_numbers(rp_view_form form, rp_mesh_material *material) {
    for (const number_key *entry = numbers; entry->key != NULL; entry++) {
        float *number = number_in(material, entry);
        *number = rp_view_form_number(form, entry->key, 0, entry->most, *number);
    }
}

static bool set_colour(rp_mesh_material *material, const char *key, vec3s colour) {
    if (strcmp(key, "colour") == 0) {
        material->colour = colour;
    } else if (strcmp(key, "shadow_colour") == 0) {
        material->shadow_colour = colour;
    } else if (strcmp(key, "glow_colour") == 0) {
        material->glow_colour = colour;
        material->has_glow_colour = true;
    } else {
        return false;
    }
    return true;
}

// Tiling and the depth offset are in the vertices.
bool rp_material_set(rp_mesh_material *material, const rp_cutscene_parameter *parameter) {
    if (parameter->is_colour) {
        return set_colour(material, parameter->name, rp_linear(rp_rgb(parameter->colour)));
    }
    for (const number_key *entry = numbers; entry->key != NULL; entry++) {
        float *number = number_in(material, entry);
        if (strcmp(entry->key, parameter->name) == 0 && number != &material->tiling &&
            number != &material->depth_offset) {
            *number = glm_clamp(parameter->number, 0, entry->most);
            return true;
        }
    }
    return false;
}

void rp_material_change(rp_material_library *library, rp_mesh_material *material,
                        const rp_datum *datum) {
    rp_art *art = library->art;
    rp_view_form form =
        rp_view_form_open(art, rp_art_at_most(art, datum, MOST_KEYS, "keys"), "material", keys);
    rp_preset_apply(rp_view_form_choice(form, "preset", rp_preset_names, RP_PRESETS), material);
    material->shading =
        rp_view_form_choice(form, "shading", RP_KEYS("pbr", "toon", "hybrid"), material->shading);
    material->blend = rp_view_form_choice(
        form, "blend", RP_KEYS("opaque", "mask", "dither", "translucent"), material->blend);
    change_colour(form, "colour", &material->colour);
    change_colour(form, "shadow_colour", &material->shadow_colour);
    material->has_glow_colour |= change_colour(form, "glow_colour", &material->glow_colour);
    change_numbers(form, material);
    material->has_vertex_shadow =
        rp_view_form_flag(form, "vertex_shadow", material->has_vertex_shadow);
    material->takes_team_colour = rp_view_form_flag(form, "team", material->takes_team_colour);
    material->is_double_sided = rp_view_form_flag(form, "double_sided", material->is_double_sided);
    for (size_t kind = 0; kind < RP_MAPS; kind++) {
        change_map(library, rp_datum_member(form.object, map_keys[kind]), &material->maps[kind]);
    }
}

void rp_material_finish(rp_mesh_material *material) {
    for (size_t kind = 0; kind < RP_MAPS; kind++) {
        material->is_broken |= material->maps[kind].bitmap == RP_CHECKER_BITMAP;
    }
    if (material->is_broken) {
        *material = (rp_mesh_material){
            .shading = RP_SHADING_TOON,
            .colour = GLMS_VEC3_ONE_INIT,
            .shadow_colour = {{0.6F, 0.6F, 0.6F}},
            .opacity = 1,
            .lighting = 1,
            .tiling = 2,
            .is_double_sided = true,
            .is_broken = true,
            .maps[RP_MAP_COLOUR] = {.bitmap = RP_CHECKER_BITMAP, .is_nearest = true},
            .mappings = {plain_mapping, plain_mapping}};
    }
    if (material->outline < 0) {
        material->outline = material->shading == RP_SHADING_PBR ? 0 : 1;
    }
    if (material->maps[RP_MAP_FLOW].bitmap == RP_NO_BITMAP) {
        material->flow_strength = 0;
    }
    if (material->maps[RP_MAP_NORMAL].bitmap == RP_NO_BITMAP) {
        material->normal_strength = 0;
    }
}

bool rp_materials_have_blood(const rp_mesh_material *materials, size_t count) {
    bool has_blood = false;
    for (size_t index = 0; index < count; index++) {
        has_blood |= materials[index].blood > 0;
    }
    return has_blood;
}
