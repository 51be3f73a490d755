// How a surface is drawn: a glTF material, as a preset and the art's files change it.
#ifndef RP_VIEWER_SCENE_MATERIAL_H
#define RP_VIEWER_SCENE_MATERIAL_H

#include "riposte/cutscenes.h"
#include "scene/bitmaps.h"

typedef enum { RP_SHADING_PBR, RP_SHADING_TOON, RP_SHADING_HYBRID } rp_shading;
typedef enum { RP_BLEND_OPAQUE, RP_BLEND_MASK, RP_BLEND_DITHER, RP_BLEND_TRANSLUCENT } rp_blend;

typedef enum {
    RP_MAP_COLOUR,
    RP_MAP_NORMAL,
    RP_MAP_METAL_ROUGHNESS,
    RP_MAP_GLOW,
    RP_MAP_SHADOW_COLOUR,
    RP_MAP_FLOW,
    RP_MAP_FIXED_SHADOW,
    RP_MAPS
} rp_map_kind;

typedef struct {
    uint8_t bitmap;   // or RP_NO_BITMAP
    uint8_t wraps[2]; // each an rp_wrap
    uint8_t is_nearest;
} rp_map;

// From a vertex to a place on a map, as in rp_art_texture.
typedef struct {
    uint32_t uv_set;
    float transform[2][3];
} rp_mapping;

// Colours are linear, as rp_linear makes them. shaders/surface.glsl explains the controls.
typedef struct {
    const char *name;
    rp_shading shading;
    rp_blend blend;
    vec3s colour;
    vec3s shadow_colour; // times the colour
    vec3s glow_colour;
    float opacity;
    float cutoff;
    float metal;
    float roughness;
    float glow;
    float fixed_shadow;
    float shadow_mask;
    float highlight;
    float lighting;
    float subsurface;
    float depth_offset;
    float outline;
    float normal_strength;
    float fixed_shadow_strength; // of its map
    float flow_strength;
    float flow_speed;
    float tiling;
    float blood;
    bool has_glow_colour; // else it glows in its own
    bool has_vertex_shadow;
    bool takes_team_colour;
    bool is_double_sided;
    bool is_broken; // a texture could not be used
    rp_map maps[RP_MAPS];
    rp_mapping mappings[2]; // the second is for the fixed shadow, and the first for all else
} rp_mesh_material;

// What materials are made with. Mistakes are problems of the art.
typedef struct {
    rp_art *art;
    const rp_datum *sheet; // art/materials.json, or NULL
    rp_bitmaps bitmaps;
} rp_material_library;

// It must be zeroed or released.
void rp_material_library_open(rp_material_library *library, rp_art *art);
void rp_material_library_release(rp_material_library *library);

// Whether a preset or the library's sheet has the name.
bool rp_material_is_known(const rp_material_library *library, const char *name);

// From glTF, a preset of the same name, and the sheet, in that order. `shading` holds if none of
// them chooses one.
rp_mesh_material rp_material_make(rp_material_library *library, const rp_art_material *source,
                                  rp_shading shading);

// By an object of a material's keys, or NULL.
void rp_material_change(rp_material_library *library, rp_mesh_material *material,
                        const rp_datum *datum);

// Sets a colour or a number of a finished material, within its range. False if it has none of that
// name and kind.
bool rp_material_set(rp_mesh_material *material, const rp_cutscene_parameter *parameter);

// After the last change. A broken material becomes a bright checker.
void rp_material_finish(rp_mesh_material *material);

bool rp_materials_have_blood(const rp_mesh_material *materials, size_t count);

// From 0 to 1, of one of glTF's linear channels.
float rp_srgb_of(float linear);

#endif
