// A model's images and materials.
#include "src/art_model.h"

#include <string.h>

enum { NEAREST = 9728, CLAMP_TO_EDGE = 33071, MIRRORED_REPEAT = 33648 };

typedef struct {
    rp_gltf *gltf;
    rp_gltf_list images;
    rp_gltf_list samplers;
    rp_gltf_list textures;
    rp_art_image *shown_images;
} material_reader;

static void find_image_file(rp_gltf *gltf, const rp_value *uri, rp_art_image *image) {
    const char *path = rp_gltf_path_of_uri(gltf, uri);
    if (path == NULL || !rp_gltf_spend(gltf, uri, RP_MODEL_SEARCH_COST)) {
        return;
    }
    const rp_file *file = rp_files_find(gltf->content->files, path);
    if (file == NULL) {
        rp_gltf_fail(gltf, uri, "the file \"%s\" is missing", path);
        return;
    }
    *image = (rp_art_image){.name = file->path, .bytes = file->bytes, .size = file->size};
}

static rp_gltf_bytes embedded_bytes(rp_gltf *gltf, const rp_value *image, const rp_value *uri) {
    if (uri != NULL) {
        return rp_gltf_decode_uri(gltf, uri);
    }
    uint32_t view = rp_gltf_index(gltf, rp_gltf_need(gltf, image, "bufferView", RP_VALUE_NUMBER),
                                  &gltf->tables[RP_GLTF_VIEWS]);
    return view != RP_GLTF_NONE ? gltf->views[view] : (rp_gltf_bytes){0};
}

static void read_image(rp_gltf *gltf, const rp_value *value, rp_art_image *image) {
    const rp_value *uri = rp_gltf_find(gltf, value, "uri", RP_VALUE_TEXT);
    if (uri != NULL && strncmp(uri->text, "data:", strlen("data:")) != 0) {
        find_image_file(gltf, uri, image);
        return;
    }
    rp_gltf_bytes data = embedded_bytes(gltf, value, uri);
    if (rp_gltf_spend(gltf, value, data.size)) {
        image->bytes = rp_arena_copy(gltf->content->arena, data.bytes, data.size);
        image->size = data.size;
    }
}

// The model can be drawn without an image, so the fault of one is reported and then passed over.
static void read_images(material_reader *reader) {
    rp_gltf *gltf = reader->gltf;
    for (uint32_t index = 0; index < reader->images.count; index++) {
        rp_art_image *image = &reader->shown_images[index];
        image->name =
            rp_arena_format(gltf->content->arena, "%s: images[%u]", gltf->file.path, index);
        read_image(gltf, reader->images.items[index], image);
        gltf->has_failed = false;
    }
}

static float number_of(rp_gltf *gltf, const rp_value *object, const char *key, float fallback) {
    const float most = (float)RP_MAX_MODEL_NUMBER;
    const rp_value *number = rp_gltf_find(gltf, object, key, RP_VALUE_NUMBER);
    return number != NULL ? rp_clamp((float)number->number, -most, most) : fallback;
}

static uint32_t whole_of(rp_gltf *gltf, const rp_value *object, const char *key) {
    return rp_gltf_whole(gltf, rp_gltf_find(gltf, object, key, RP_VALUE_NUMBER));
}

// NULL if the member is absent.
static const rp_value *entry_of(rp_gltf *gltf, const rp_value *object, const char *key,
                                const rp_gltf_list *list) {
    uint32_t index = rp_gltf_index(gltf, rp_gltf_find(gltf, object, key, RP_VALUE_NUMBER), list);
    return index != RP_GLTF_NONE ? list->items[index] : NULL;
}

static const rp_value *extension_of(rp_gltf *gltf, const rp_value *object, const char *name) {
    return rp_gltf_find(gltf, rp_gltf_find(gltf, object, "extensions", RP_VALUE_OBJECT), name,
                        RP_VALUE_OBJECT);
}

static rp_wrap wrap_of(uint32_t code) {
    if (code == CLAMP_TO_EDGE) {
        return RP_WRAP_CLAMP;
    }
    return code == MIRRORED_REPEAT ? RP_WRAP_MIRROR : RP_WRAP_REPEAT;
}

static void read_transform(rp_gltf *gltf, const rp_value *use, rp_art_texture *texture) {
    const rp_value *transform = extension_of(gltf, use, "KHR_texture_transform");
    float offset[] = {0, 0};
    float scale[] = {1, 1};
    rp_gltf_numbers(gltf, transform, "offset", offset, 2);
    rp_gltf_numbers(gltf, transform, "scale", scale, 2);
    float angle = fmodf(number_of(gltf, transform, "rotation", 0), 2 * RP_PI);
    const float rows[2][3] = {{rp_cos(angle) * scale[0], rp_sin(angle) * scale[1], offset[0]},
                              {-rp_sin(angle) * scale[0], rp_cos(angle) * scale[1], offset[1]}};
    memcpy(texture->transform, rows, sizeof rows);
    bool replaces_set = rp_value_member(transform, "texCoord") != NULL;
    texture->uv_set = whole_of(gltf, replaces_set ? transform : use, "texCoord") == 1;
}

// One in a format of an extension may have no other.
static const rp_art_image *image_of(const material_reader *reader, const rp_value *texture) {
    rp_gltf *gltf = reader->gltf;
    const rp_value *holders[] = {texture, extension_of(gltf, texture, "EXT_texture_webp"),
                                 extension_of(gltf, texture, "KHR_texture_basisu")};
    for (size_t index = 0; index < RP_COUNT_OF(holders); index++) {
        uint32_t source = rp_gltf_index(
            gltf, rp_gltf_find(gltf, holders[index], "source", RP_VALUE_NUMBER), &reader->images);
        if (source != RP_GLTF_NONE) {
            return &reader->shown_images[source];
        }
    }
    return NULL;
}

static rp_art_texture texture_of(const material_reader *reader, const rp_value *owner,
                                 const char *key) {
    rp_gltf *gltf = reader->gltf;
    const rp_value *use = rp_gltf_find(gltf, owner, key, RP_VALUE_OBJECT);
    const rp_value *value = entry_of(gltf, use, "index", &reader->textures);
    const rp_value *sampler = entry_of(gltf, value, "sampler", &reader->samplers);
    rp_art_texture texture = {.image = image_of(reader, value),
                              .wraps = {wrap_of(whole_of(gltf, sampler, "wrapS")),
                                        wrap_of(whole_of(gltf, sampler, "wrapT"))},
                              .is_nearest = whole_of(gltf, sampler, "magFilter") == NEAREST};
    read_transform(gltf, use, &texture);
    return texture;
}

static rp_alpha_mode alpha_mode_of(rp_gltf *gltf, const rp_value *material) {
    const rp_value *mode = rp_gltf_find(gltf, material, "alphaMode", RP_VALUE_TEXT);
    if (rp_value_says(mode, "MASK")) {
        return RP_ALPHA_MASK;
    }
    if (rp_value_says(mode, "BLEND")) {
        return RP_ALPHA_BLEND;
    }
    if (mode != NULL && !rp_value_says(mode, "OPAQUE")) {
        rp_gltf_fail(gltf, mode, "unknown alpha mode \"%.20s\"", mode->text);
    }
    return RP_ALPHA_OPAQUE;
}

static void read_emission(rp_gltf *gltf, const rp_value *material, float *emission) {
    rp_gltf_numbers(gltf, material, "emissiveFactor", emission, 3);
    float strength =
        number_of(gltf, extension_of(gltf, material, "KHR_materials_emissive_strength"),
                  "emissiveStrength", 1);
    for (int channel = 0; channel < 3; channel++) {
        emission[channel] *= strength;
    }
}

// NULL gives glTF's default material.
static rp_art_material read_material(const material_reader *reader, const rp_value *value) {
    rp_gltf *gltf = reader->gltf;
    const rp_value *surface = rp_gltf_find(gltf, value, "pbrMetallicRoughness", RP_VALUE_OBJECT);
    const rp_value *double_sided = rp_gltf_find(gltf, value, "doubleSided", RP_VALUE_FLAG);
    rp_art_material material = {.name = rp_gltf_name(gltf, value), .colour = {1, 1, 1, 1}};
    rp_gltf_numbers(gltf, surface, "baseColorFactor", material.colour, 4);
    material.metal = number_of(gltf, surface, "metallicFactor", 1);
    material.roughness = number_of(gltf, surface, "roughnessFactor", 1);
    read_emission(gltf, value, material.emission);
    material.alpha_mode = alpha_mode_of(gltf, value);
    material.alpha_cutoff = number_of(gltf, value, "alphaCutoff", 0.5F);
    material.is_double_sided = double_sided != NULL && double_sided->flag;
    material.is_unlit = extension_of(gltf, value, "KHR_materials_unlit") != NULL;
    material.colour_texture = texture_of(reader, surface, "baseColorTexture");
    material.metal_roughness_texture = texture_of(reader, surface, "metallicRoughnessTexture");
    material.normal_texture = texture_of(reader, value, "normalTexture");
    material.occlusion_texture = texture_of(reader, value, "occlusionTexture");
    material.emission_texture = texture_of(reader, value, "emissiveTexture");
    material.normal_scale = number_of(gltf, rp_value_member(value, "normalTexture"), "scale", 1);
    material.occlusion_strength =
        number_of(gltf, rp_value_member(value, "occlusionTexture"), "strength", 1);
    return material;
}

void rp_art_read_materials(rp_gltf *gltf, rp_art_model *shown) {
    const rp_gltf_list *list = &gltf->tables[RP_GLTF_MATERIALS];
    material_reader reader = {.gltf = gltf};
    reader.images = rp_gltf_objects(gltf, gltf->root, "images");
    reader.samplers = rp_gltf_objects(gltf, gltf->root, "samplers");
    reader.textures = rp_gltf_objects(gltf, gltf->root, "textures");
    if (reader.images.count > RP_MAX_MODEL_IMAGES) {
        rp_gltf_fail(gltf, NULL, "it has more than %d images", RP_MAX_MODEL_IMAGES);
    }
    if (!rp_gltf_spend(gltf, NULL, (list->count + 1ULL) * sizeof(rp_art_material))) {
        return;
    }
    rp_arena *arena = gltf->content->arena;
    reader.shown_images = RP_ARENA_NEW(arena, rp_art_image, reader.images.count);
    read_images(&reader);
    rp_art_material *materials = RP_ARENA_NEW(arena, rp_art_material, list->count + 1);
    for (uint32_t index = 0; index <= list->count; index++) {
        materials[index] = read_material(&reader, index < list->count ? list->items[index] : NULL);
    }
    shown->images = reader.shown_images;
    shown->materials = materials;
    shown->image_count = reader.images.count;
    shown->material_count = list->count + 1;
}
