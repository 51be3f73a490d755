#include "assets/area_parts.h"

#include <math.h>
#include <stb_image.h>
#include <stb_image_resize.h>
#include <stb_image_write.h>
#include <string.h>

enum { CHANNELS = 4, ALPHA = 3, MOST_SOURCE_PIXELS = 16384 };

typedef RP_LIST(uint8_t) byte_list;

void rp_area_linear_colour(uint32_t colour, float *channels) {
    for (int channel = 0; channel < 3; channel++) {
        float value = (float)(colour >> (16 - 8 * channel) & 0xff) / 255;
        channels[channel] =
            value <= 0.04045F ? value / 12.92F : powf((value + 0.055F) / 1.055F, 2.4F);
    }
}

rp_art_material rp_area_plain_material(const char *name) {
    return (rp_art_material){.name = name,
                             .colour = {1, 1, 1, 1},
                             .roughness = 1,
                             .normal_scale = 1,
                             .alpha_cutoff = 0.5F};
}

static void gather_bytes(void *list, void *bytes, int size) {
    byte_list *gathered = list;
    RP_LIST_RESERVE(*gathered, (size_t)gathered->count + (size_t)size);
    memcpy(gathered->items + gathered->count, bytes, (size_t)size);
    gathered->count += (uint32_t)size;
}

static int reduced(int side, int longest) {
    int pixels = (side * RP_AREA_TEXTURE_PIXELS + longest / 2) / longest;
    return pixels > 0 ? pixels : 1;
}

// False if it cannot be decoded.
static bool write_image(rp_area *area, const rp_art_image *image, bool is_colour) {
    int width = 0;
    int height = 0;
    if (rp_glb_image_type(image->bytes, image->size) == NULL ||
        !stbi_info_from_memory(image->bytes, (int)image->size, &width, &height, NULL)) {
        return false;
    }
    int longest = width > height ? width : height;
    uint8_t *pixels =
        longest <= MOST_SOURCE_PIXELS
            ? stbi_load_from_memory(image->bytes, (int)image->size, &width, &height, NULL, CHANNELS)
            : NULL;
    if (pixels == NULL) {
        return false;
    }
    if (longest <= RP_AREA_TEXTURE_PIXELS) {
        rp_glb_add_image(&area->glb, image->name, image->bytes, image->size);
    } else {
        int new_width = reduced(width, longest);
        int new_height = reduced(height, longest);
        uint8_t *small = rp_allocate((size_t)new_width * (size_t)new_height, CHANNELS);
        stbir_resize_uint8_generic(
            pixels, width, height, 0, small, new_width, new_height, 0, CHANNELS,
            is_colour ? ALPHA : STBIR_ALPHA_CHANNEL_NONE, 0, STBIR_EDGE_CLAMP, STBIR_FILTER_DEFAULT,
            is_colour ? STBIR_COLORSPACE_SRGB : STBIR_COLORSPACE_LINEAR, NULL);
        byte_list encoded = {0};
        stbi_write_png_to_func(gather_bytes, &encoded, new_width, new_height, CHANNELS, small, 0);
        rp_glb_add_image(&area->glb, image->name, encoded.items, encoded.count);
        rp_free(encoded.items);
        rp_free(small);
    }
    stbi_image_free(pixels);
    return true;
}

static uint32_t find_image(rp_area *area, const rp_art_image *image, bool is_colour) {
    uint32_t index = 0;
    while (index < area->images.count && area->images.items[index] != image->bytes) {
        index++;
    }
    if (index == area->images.count) {
        if (!write_image(area, image, is_colour)) {
            rp_report_error(area->content.report, (rp_place){image->name, 1, 1},
                            "it is no sound PNG or JPEG of at most %d pixels a side",
                            MOST_SOURCE_PIXELS);
        }
        *RP_LIST_PUSH(area->images) = image->bytes;
    }
    return index;
}

// Gives the reference to it, or NULL if there is no image.
static cJSON *write_texture(rp_area *area, cJSON *owner, const char *key,
                            const rp_art_texture *texture, bool is_colour) {
    static const int wraps[] = {
        [RP_WRAP_REPEAT] = 10497, [RP_WRAP_CLAMP] = 33071, [RP_WRAP_MIRROR] = 33648};
    if (texture->image == NULL || texture->image->bytes == NULL) {
        return NULL;
    }
    uint32_t image = find_image(area, texture->image, is_colour);
    uint32_t known = area->textures.list.count;
    uint32_t index =
        rp_names_add(&area->textures, rp_arena_format(area->content.arena, "%u %u %u", image,
                                                      texture->wraps[0], texture->wraps[1]));
    if (index == known) {
        cJSON *sampler = rp_glb_append(area->glb.root, "samplers", NULL);
        cJSON_AddNumberToObject(sampler, "wrapS", wraps[texture->wraps[0]]);
        cJSON_AddNumberToObject(sampler, "wrapT", wraps[texture->wraps[1]]);
        cJSON *made = rp_glb_append(area->glb.root, "textures", NULL);
        cJSON_AddNumberToObject(made, "source", image);
        cJSON_AddNumberToObject(made, "sampler", index);
    }
    cJSON *reference = cJSON_AddObjectToObject(owner, key);
    cJSON_AddNumberToObject(reference, "index", index);
    return reference;
}

static void change_map(rp_area *area, const rp_value *path, rp_art_texture *texture) {
    if (!rp_expect_kind(area->content.report, path, RP_VALUE_TEXT)) {
        return;
    }
    const rp_file *file = rp_files_find(area->request->files, path->text);
    if (file == NULL) {
        rp_report_error(area->content.report, path->place,
                        "cannot use \"%s\": there is no such file", path->text);
        return;
    }
    rp_art_image *image = RP_ARENA_NEW(area->content.arena, rp_art_image, 1);
    *image = (rp_art_image){.name = file->path, .bytes = file->bytes, .size = file->size};
    texture->image = image;
}

typedef struct {
    rp_art_material material;
    float tiling;
    float glow; // below 0 while the model's own emission counts
} surface;

static void change(rp_area *area, surface *changed, const rp_value *changes) {
    static const rp_alpha_mode modes[] = {RP_ALPHA_OPAQUE, RP_ALPHA_MASK, RP_ALPHA_BLEND,
                                          RP_ALPHA_BLEND};
    rp_report *report = area->content.report;
    rp_art_material *material = &changed->material;
    if (rp_value_member(changes, "colour") != NULL) {
        rp_area_linear_colour(rp_expect_colour(report, rp_value_member(changes, "colour"), 0),
                              material->colour);
    }
    if (rp_value_member(changes, "blend") != NULL) {
        material->alpha_mode =
            modes[rp_expect_choice(report, rp_value_member(changes, "blend"),
                                   RP_WORDS("opaque", "mask", "dither", "translucent"), 0)];
    }
    material->colour[ALPHA] = rp_expect_number(report, rp_value_member(changes, "opacity"), 0, 1,
                                               material->colour[ALPHA]);
    material->metal =
        rp_expect_number(report, rp_value_member(changes, "metal"), 0, 1, material->metal);
    material->roughness =
        rp_expect_number(report, rp_value_member(changes, "roughness"), 0, 1, material->roughness);
    material->alpha_cutoff =
        rp_expect_number(report, rp_value_member(changes, "cutoff"), 0, 1, material->alpha_cutoff);
    material->normal_scale = rp_expect_number(report, rp_value_member(changes, "normal_strength"),
                                              0, 10, material->normal_scale);
    material->is_double_sided =
        rp_expect_flag(report, rp_value_member(changes, "double_sided"), material->is_double_sided);
    changed->tiling =
        rp_expect_number(report, rp_value_member(changes, "tiling"), 0, 1000, changed->tiling);
    changed->glow = rp_expect_number(report, rp_value_member(changes, "glow"), 0, 8, changed->glow);
    change_map(area, rp_value_member(changes, "texture"), &material->colour_texture);
    change_map(area, rp_value_member(changes, "metal_roughness_map"),
               &material->metal_roughness_texture);
    change_map(area, rp_value_member(changes, "normal_map"), &material->normal_texture);
    change_map(area, rp_value_member(changes, "glow_map"), &material->emission_texture);
}

static void write_maps(rp_area *area, const surface *given, cJSON *json, cJSON *physical) {
    const rp_art_material *material = &given->material;
    cJSON *normal = write_texture(area, json, "normalTexture", &material->normal_texture, false);
    cJSON *maps[] = {
        normal, write_texture(area, physical, "baseColorTexture", &material->colour_texture, true),
        write_texture(area, physical, "metallicRoughnessTexture",
                      &material->metal_roughness_texture, false),
        write_texture(area, json, "emissiveTexture", &material->emission_texture, true)};
    if (normal != NULL) {
        cJSON_AddNumberToObject(normal, "scale", (double)material->normal_scale);
    }
    for (size_t index = 0; index < sizeof maps / sizeof(cJSON *) && given->tiling != 1; index++) {
        if (maps[index] != NULL) {
            rp_glb_set_floats(rp_glb_extend(&area->glb, maps[index], "KHR_texture_transform"),
                              "scale", (const float[]){given->tiling, given->tiling}, 2);
        }
    }
}

static cJSON *describe(rp_area *area, const surface *given) {
    static const char *const modes[] = {
        [RP_ALPHA_OPAQUE] = "OPAQUE", [RP_ALPHA_MASK] = "MASK", [RP_ALPHA_BLEND] = "BLEND"};
    const rp_art_material *material = &given->material;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "name", material->name);
    cJSON_AddBoolToObject(json, "doubleSided", material->is_double_sided);
    cJSON_AddStringToObject(json, "alphaMode", modes[material->alpha_mode]);
    if (material->alpha_mode == RP_ALPHA_MASK) {
        cJSON_AddNumberToObject(json, "alphaCutoff", (double)material->alpha_cutoff);
    }
    for (int channel = 0; channel < 3; channel++) {
        float emission =
            given->glow < 0 ? material->emission[channel] : given->glow * material->colour[channel];
        rp_glb_append_number(json, "emissiveFactor", (double)fminf(emission, 1));
    }
    cJSON *physical = cJSON_AddObjectToObject(json, "pbrMetallicRoughness");
    rp_glb_set_floats(physical, "baseColorFactor", material->colour, CHANNELS);
    cJSON_AddNumberToObject(physical, "metallicFactor", (double)material->metal);
    cJSON_AddNumberToObject(physical, "roughnessFactor", (double)material->roughness);
    write_maps(area, given, json, physical);
    return json;
}

uint32_t rp_area_material(rp_area *area, const rp_art_material *material, const rp_value *changes) {
    surface made = {.material = *material, .tiling = 1, .glow = -1};
    change(area, &made, rp_value_member(area->surfaces, material->name));
    change(area, &made, changes);
    cJSON *json = describe(area, &made);
    char *text = cJSON_PrintUnformatted(json);
    uint32_t known = area->materials.list.count;
    uint32_t index =
        rp_names_add(&area->materials, rp_arena_copy(area->content.arena, text, strlen(text)));
    cJSON_free(text);
    if (index == known) {
        cJSON *slot = rp_glb_append(area->glb.root, "materials", NULL);
        slot->child = json->child;
        json->child = NULL;
    }
    cJSON_Delete(json);
    return index;
}
