#include "glb/glb.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { GLTF_UNSIGNED_SHORT = 5123, GLTF_UNSIGNED_INT = 5125, GLTF_FLOAT = 5126 };
enum { MAGIC = 0x46546c67, JSON_CHUNK = 0x4e4f534a, BINARY_CHUNK = 0x004e4942 };

static size_t padded(size_t size) {
    return (size + 3) / 4 * 4;
}

static cJSON *list_of(cJSON *owner, const char *key) {
    cJSON *list = cJSON_GetObjectItemCaseSensitive(owner, key);
    return list != NULL ? list : cJSON_AddArrayToObject(owner, key);
}

cJSON *rp_glb_append(cJSON *owner, const char *key, uint32_t *index) {
    cJSON *list = list_of(owner, key);
    if (index != NULL) {
        *index = (uint32_t)cJSON_GetArraySize(list);
    }
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(list, object);
    return object;
}

void rp_glb_append_number(cJSON *owner, const char *key, double number) {
    cJSON_AddItemToArray(list_of(owner, key), cJSON_CreateNumber(number));
}

void rp_glb_set_floats(cJSON *owner, const char *key, const float *numbers, uint32_t count) {
    cJSON_AddItemToObject(owner, key, cJSON_CreateFloatArray(numbers, (int)count));
}

rp_glb rp_glb_open(void) {
    rp_glb glb = {.root = cJSON_CreateObject()};
    cJSON *asset = cJSON_AddObjectToObject(glb.root, "asset");
    cJSON_AddStringToObject(asset, "version", "2.0");
    cJSON_AddStringToObject(asset, "generator", "Riposte");
    cJSON_AddNumberToObject(glb.root, "scene", 0);
    rp_glb_append(glb.root, "scenes", NULL);
    return glb;
}

cJSON *rp_glb_add_node(rp_glb *glb, cJSON *parent, const char *name, uint32_t *index) {
    uint32_t number = 0;
    cJSON *node = rp_glb_append(glb->root, "nodes", &number);
    cJSON_AddStringToObject(node, "name", name);
    if (parent != NULL) {
        rp_glb_append_number(parent, "children", number);
    } else {
        rp_glb_append_number(list_of(glb->root, "scenes")->child, "nodes", number);
    }
    if (index != NULL) {
        *index = number;
    }
    return node;
}

cJSON *rp_glb_extend(rp_glb *glb, cJSON *owner, const char *extension) {
    cJSON *used = list_of(glb->root, "extensionsUsed");
    const cJSON *name = used->child;
    while (name != NULL && strcmp(name->valuestring, extension) != 0) {
        name = name->next;
    }
    if (name == NULL) {
        cJSON_AddItemToArray(used, cJSON_CreateString(extension));
    }
    cJSON *extensions = cJSON_GetObjectItemCaseSensitive(owner, "extensions");
    extensions = extensions != NULL ? extensions : cJSON_AddObjectToObject(owner, "extensions");
    return cJSON_AddObjectToObject(extensions, extension);
}

// Stores the bytes, and makes `owner` refer to them.
static void add_view(rp_glb *glb, cJSON *owner, const void *bytes, size_t size) {
    uint32_t index = 0;
    cJSON *view = rp_glb_append(glb->root, "bufferViews", &index);
    cJSON_AddNumberToObject(view, "buffer", 0);
    cJSON_AddNumberToObject(view, "byteOffset", glb->data.count);
    cJSON_AddNumberToObject(view, "byteLength", (double)size);
    cJSON_AddNumberToObject(owner, "bufferView", index);
    RP_LIST_RESERVE(glb->data, glb->data.count + padded(size));
    memset(glb->data.items + glb->data.count, 0, padded(size));
    memcpy(glb->data.items + glb->data.count, bytes, size);
    glb->data.count += (uint32_t)padded(size);
}

static cJSON *add_accessor(rp_glb *glb, int component, uint32_t count, uint32_t width,
                           uint32_t *index) {
    static const char *const types[] = {[1] = "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4"};
    cJSON *accessor = rp_glb_append(glb->root, "accessors", index);
    cJSON_AddNumberToObject(accessor, "componentType", component);
    cJSON_AddNumberToObject(accessor, "count", count);
    cJSON_AddStringToObject(accessor, "type", types[width]);
    return accessor;
}

static void add_bounds(cJSON *accessor, const float *numbers, uint32_t count, uint32_t width) {
    for (uint32_t column = 0; column < width; column++) {
        float least = numbers[column];
        float most = least;
        for (size_t row = 1; row < count; row++) {
            least = fminf(least, numbers[row * width + column]);
            most = fmaxf(most, numbers[row * width + column]);
        }
        rp_glb_append_number(accessor, "min", (double)least);
        rp_glb_append_number(accessor, "max", (double)most);
    }
}

uint32_t rp_glb_add_floats(rp_glb *glb, const float *numbers, uint32_t count, uint32_t width) {
    uint32_t index = 0;
    cJSON *accessor = add_accessor(glb, GLTF_FLOAT, count, width, &index);
    add_view(glb, accessor, numbers, sizeof(float) * count * width);
    if (width == 1 || width == 3) { // times and positions must have them
        add_bounds(accessor, numbers, count, width);
    }
    return index;
}

uint32_t rp_glb_add_offsets(rp_glb *glb, const float *vectors, uint32_t count) {
    uint32_t index = 0;
    cJSON *accessor = add_accessor(glb, GLTF_FLOAT, count, 3, &index);
    add_bounds(accessor, vectors, count, 3);
    rp_arena scratch = {0};
    uint32_t *rows = RP_ARENA_NEW(&scratch, uint32_t, count);
    float *values = RP_ARENA_NEW(&scratch, float, 3 * (size_t)count);
    size_t kept = 0;
    for (uint32_t row = 0; row < count; row++) {
        const float *vector = vectors + 3 * (size_t)row;
        if (row == 0 || vector[0] != 0 || vector[1] != 0 || vector[2] != 0) { // one is required
            memcpy(values + 3 * kept, vector, 3 * sizeof(float));
            rows[kept++] = row;
        }
    }
    cJSON *sparse = cJSON_AddObjectToObject(accessor, "sparse");
    cJSON_AddNumberToObject(sparse, "count", (double)kept);
    cJSON *indices = cJSON_AddObjectToObject(sparse, "indices");
    cJSON_AddNumberToObject(indices, "componentType", GLTF_UNSIGNED_INT);
    add_view(glb, indices, rows, kept * sizeof *rows);
    add_view(glb, cJSON_AddObjectToObject(sparse, "values"), values, kept * 3 * sizeof(float));
    rp_arena_release(&scratch);
    return index;
}

uint32_t rp_glb_add_indices(rp_glb *glb, const uint32_t *indices, uint32_t count) {
    uint32_t index = 0;
    cJSON *accessor = add_accessor(glb, GLTF_UNSIGNED_INT, count, 1, &index);
    add_view(glb, accessor, indices, count * sizeof *indices);
    return index;
}

uint32_t rp_glb_add_joints(rp_glb *glb, const uint16_t *joints, uint32_t count) {
    uint32_t index = 0;
    cJSON *accessor = add_accessor(glb, GLTF_UNSIGNED_SHORT, count, 4, &index);
    add_view(glb, accessor, joints, 4 * sizeof *joints * count);
    return index;
}

const char *rp_glb_image_type(const void *bytes, size_t size) {
    if (size >= 4 && memcmp(bytes, "\x89PNG", 4) == 0) {
        return "image/png";
    }
    return size >= 2 && memcmp(bytes, "\xff\xd8", 2) == 0 ? "image/jpeg" : NULL;
}

uint32_t rp_glb_add_image(rp_glb *glb, const char *name, const void *bytes, size_t size) {
    uint32_t index = 0;
    cJSON *image = rp_glb_append(glb->root, "images", &index);
    cJSON_AddStringToObject(image, "name", name);
    cJSON_AddStringToObject(image, "mimeType", rp_glb_image_type(bytes, size));
    add_view(glb, image, bytes, size);
    return index;
}

rp_file rp_glb_close(rp_glb *glb, rp_arena *arena) {
    uint32_t data_size = glb->data.count;
    if (data_size > 0) {
        cJSON_AddNumberToObject(rp_glb_append(glb->root, "buffers", NULL), "byteLength", data_size);
    }
    char *json = cJSON_PrintUnformatted(glb->root);
    size_t length = strlen(json);
    uint32_t head[] = {MAGIC, 2, 0, (uint32_t)padded(length), JSON_CHUNK};
    const uint32_t data_head[] = {data_size, BINARY_CHUNK};
    size_t data_start = sizeof head + padded(length);
    head[2] = (uint32_t)(data_start + (data_size > 0 ? sizeof data_head + data_size : 0));
    uint8_t *bytes = rp_arena_take(arena, (size_t)head[2] + 1);
    memcpy(bytes, head, sizeof head);
    memset(bytes + sizeof head, ' ', padded(length));
    memcpy(bytes + sizeof head, json, length); // NOLINT(bugprone-not-null-terminated-result)
    if (data_size > 0) {
        memcpy(bytes + data_start, data_head, sizeof data_head);
        memcpy(bytes + data_start + sizeof data_head, glb->data.items, data_size);
    }
    cJSON_free(json);
    cJSON_Delete(glb->root);
    rp_free(glb->data.items);
    return (rp_file){.bytes = bytes, .size = head[2]};
}
