#include "anim/gltf.h"

#include "content/build.h"

enum {
    MAX_KEYS = 256, // finding a member walks through them
    MAX_NAME_BYTES = 1024,
    BYTES_OF_VALUE = 160, // an rp_value, and cJSON's node
};

static const char *const table_keys[RP_GLTF_TABLES] = {"accessors",   "animations", "buffers",
                                                       "bufferViews", "materials",  "meshes",
                                                       "nodes",       "scenes",     "skins"};

// The first two are read. The others concern only lenses, textures and light.
static const char *const known_extensions[] = {
    "KHR_mesh_quantization", "KHR_animation_pointer",
    "KHR_lights_punctual",   "KHR_materials_unlit",
    "KHR_texture_basisu",    "KHR_texture_transform",
    "EXT_texture_webp",      "KHR_materials_emissive_strength"};

// From a container down to a value in it; NULL if it is not there.
static const char *path_to(rp_arena *arena, const rp_value *from, const rp_value *wanted) {
    if (from == wanted) {
        return "";
    }
    uint32_t index = 0;
    RP_EACH_VALUE (entry, from) {
        const char *rest = path_to(arena, entry, wanted);
        if (rest != NULL) {
            return entry->key != NULL ? rp_arena_format(arena, ".%s%s", entry->key, rest)
                                      : rp_arena_format(arena, "[%u]%s", index, rest);
        }
        index++;
    }
    return NULL;
}

void rp_gltf_fail(rp_gltf *gltf, const rp_value *value, const char *format, ...) {
    if (gltf->has_failed) {
        return;
    }
    gltf->has_failed = true;
    va_list arguments;
    va_start(arguments, format);
    const char *cause = rp_arena_format_list(&gltf->scratch, format, arguments);
    va_end(arguments);
    if (value == NULL || value == gltf->root) {
        rp_report_error(gltf->content->report, (rp_place){gltf->file.shown_path, 1, 1}, "%s",
                        cause);
    } else {
        const char *path = path_to(&gltf->scratch, gltf->root, value);
        rp_report_error(gltf->content->report, value->place, "%s: %s", path + 1, cause);
    }
}

bool rp_gltf_spend(rp_gltf *gltf, const rp_value *value, uint64_t bytes) {
    if (!gltf->has_failed) {
        const char *excess = rp_model_spend(&gltf->budget, &gltf->scratch, bytes);
        if (excess != NULL) {
            rp_gltf_fail(gltf, value, "%s", excess);
        }
    }
    return !gltf->has_failed;
}

static bool expect(rp_gltf *gltf, const rp_value *value, rp_value_kind kind) {
    if (value != NULL && value->kind != kind) {
        rp_gltf_fail(gltf, value, "expected %s, not %s", rp_value_kind_name(kind),
                     rp_value_kind_name(value->kind));
    }
    return value != NULL && !gltf->has_failed;
}

const rp_value *rp_gltf_find(rp_gltf *gltf, const rp_value *object, const char *key,
                             rp_value_kind kind) {
    if (rp_value_count(object) > MAX_KEYS) {
        rp_gltf_fail(gltf, object, "this object has more than %d keys", MAX_KEYS);
    }
    const rp_value *member = gltf->has_failed ? NULL : rp_value_member(object, key);
    return expect(gltf, member, kind) ? member : NULL;
}

const rp_value *rp_gltf_need(rp_gltf *gltf, const rp_value *object, const char *key,
                             rp_value_kind kind) {
    const rp_value *member = rp_gltf_find(gltf, object, key, kind);
    if (member == NULL) {
        rp_gltf_fail(gltf, object, "\"%s\" is missing", key);
    }
    return member;
}

rp_gltf_list rp_gltf_objects(rp_gltf *gltf, const rp_value *object, const char *key) {
    const rp_value *entries = rp_gltf_find(gltf, object, key, RP_VALUE_LIST);
    rp_gltf_list list = {RP_ARENA_NEW(&gltf->scratch, const rp_value *, rp_value_count(entries)), 0,
                         key};
    RP_EACH_VALUE (entry, entries) {
        if (expect(gltf, entry, RP_VALUE_OBJECT)) {
            list.items[list.count++] = entry;
        }
    }
    return list;
}

uint32_t rp_gltf_whole(rp_gltf *gltf, const rp_value *number) {
    if (!expect(gltf, number, RP_VALUE_NUMBER)) {
        return 0;
    }
    if (number->number < 0 || number->number > INT32_MAX ||
        floor(number->number) != number->number) {
        rp_gltf_fail(gltf, number, "expected a whole number from 0 to %d", INT32_MAX);
        return 0;
    }
    return (uint32_t)number->number;
}

uint32_t rp_gltf_index(rp_gltf *gltf, const rp_value *number, const rp_gltf_list *list) {
    uint32_t index = rp_gltf_whole(gltf, number);
    if (number != NULL && index >= list->count) {
        rp_gltf_fail(gltf, number, "there is no %s[%u]", list->key, index);
    }
    return number == NULL || gltf->has_failed ? RP_GLTF_NONE : index;
}

uint32_t rp_gltf_link(rp_gltf *gltf, const rp_value *object, const char *key, rp_gltf_table table) {
    return rp_gltf_index(gltf, rp_gltf_find(gltf, object, key, RP_VALUE_NUMBER),
                         &gltf->tables[table]);
}

bool rp_gltf_numbers(rp_gltf *gltf, const rp_value *object, const char *key, float *numbers,
                     uint32_t count) {
    const rp_value *list = rp_gltf_find(gltf, object, key, RP_VALUE_LIST);
    if (list != NULL && list->count != count) {
        rp_gltf_fail(gltf, list, "expected %u numbers, not %u", count, list->count);
        return false;
    }
    RP_EACH_VALUE (entry, list) {
        if (expect(gltf, entry, RP_VALUE_NUMBER) && fabs(entry->number) > RP_MAX_MODEL_NUMBER) {
            rp_gltf_fail(gltf, entry, "this number is beyond %d", RP_MAX_MODEL_NUMBER);
        }
        *numbers++ = gltf->has_failed ? 0 : (float)entry->number;
    }
    return list != NULL;
}

const char *rp_gltf_name(rp_gltf *gltf, const rp_value *object) {
    const rp_value *name = rp_gltf_find(gltf, object, "name", RP_VALUE_TEXT);
    if (name == NULL) {
        return "";
    }
    size_t length = strlen(name->text);
    if (length > MAX_NAME_BYTES) {
        rp_gltf_fail(gltf, name, "this name is longer than %d bytes", MAX_NAME_BYTES);
        return "";
    }
    return rp_arena_copy(gltf->content->arena, name->text, length);
}

static uint64_t most_values_in(rp_gltf_bytes json) {
    uint64_t count = 1;
    for (size_t index = 0; index < json.size; index++) {
        uint8_t byte = json.bytes[index];
        count += byte == ',' || byte == '[' || byte == '{';
    }
    return count;
}

static void parse(rp_gltf *gltf) {
    rp_gltf_bytes json = rp_gltf_unwrap(gltf);
    if (!rp_gltf_spend(gltf, NULL, json.size + most_values_in(json) * BYTES_OF_VALUE)) {
        return;
    }
    rp_report *report = gltf->content->report;
    uint32_t earlier_errors = report->error_count;
    rp_file text = {gltf->file.path, gltf->file.shown_path, json.bytes, json.size};
    gltf->root = rp_content_json(&(rp_content){.arena = &gltf->scratch, .report = report}, &text);
    gltf->has_failed = gltf->root == NULL || report->error_count > earlier_errors;
    expect(gltf, gltf->root, RP_VALUE_OBJECT);
}

static void check_version(rp_gltf *gltf) {
    const rp_value *asset = rp_gltf_need(gltf, gltf->root, "asset", RP_VALUE_OBJECT);
    const rp_value *version = rp_gltf_need(gltf, asset, "version", RP_VALUE_TEXT);
    if (version != NULL && strncmp(version->text, "2.", 2) != 0) {
        rp_gltf_fail(gltf, version, "this is glTF %.20s; export it as glTF 2.0", version->text);
    }
    const rp_value *least = rp_gltf_find(gltf, asset, "minVersion", RP_VALUE_TEXT);
    if (least != NULL && !rp_value_says(least, "2.0")) {
        rp_gltf_fail(gltf, least, "this needs glTF %.20s; export it as glTF 2.0", least->text);
    }
}

static void check_extensions(rp_gltf *gltf) {
    RP_EACH_VALUE (name, rp_gltf_find(gltf, gltf->root, "extensionsRequired", RP_VALUE_LIST)) {
        bool is_known = false;
        for (size_t index = 0; index < RP_COUNT_OF(known_extensions); index++) {
            is_known = is_known || rp_value_says(name, known_extensions[index]);
        }
        if (expect(gltf, name, RP_VALUE_TEXT) && !is_known) {
            rp_gltf_fail(gltf, name,
                         "the required extension \"%.100s\" is not supported; export without it",
                         name->text);
        }
    }
}

void rp_gltf_open(rp_gltf *gltf, const rp_content *content, rp_file file) {
    *gltf = (rp_gltf){.content = content, .file = file, .budget.shelf = content->models};
    parse(gltf);
    check_version(gltf);
    check_extensions(gltf);
    for (int table = 0; table < RP_GLTF_TABLES; table++) {
        gltf->tables[table] = rp_gltf_objects(gltf, gltf->root, table_keys[table]);
    }
    rp_gltf_open_views(gltf);
    rp_gltf_open_accessors(gltf);
    rp_gltf_open_nodes(gltf);
}

void rp_gltf_close(rp_gltf *gltf) {
    rp_arena_release(&gltf->scratch);
}
