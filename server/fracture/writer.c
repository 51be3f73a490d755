// Writes fractured parts as binary glTF. Each mesh has a primitive for what is left of the model's
// surface, and one for its inner faces.
#include "base/hash.h"
#include "fracture/fracture.h"

#include <cJSON.h>
#include <stdlib.h>

enum { GLTF_UNSIGNED_SHORT = 5123, GLTF_UNSIGNED_INT = 5125, GLTF_FLOAT = 5126 };
enum { GLTF_VERTICES = 34962, GLTF_INDICES = 34963 };
enum { VERTEX_VIEW, INDEX_VIEW };
enum { OUTER_MATERIAL, INNER_MATERIAL };

static const float inner_brightness = 0.55F;

typedef struct {
    rp_vec3 position;
    rp_vec3 normal;
    uint16_t colour[4]; // linear
} vertex;

typedef struct {
    const rp_shells *shells;
    RP_LIST(vertex) vertices;
    RP_LIST(uint32_t) indices;
    float mean_colour[3];
    cJSON *accessors;
    uint32_t accessor_count;
} writer;

static float to_linear(uint8_t channel) {
    float value = (float)channel / 255;
    return value <= 0.04045F ? value / 12.92F : powf((value + 0.055F) / 1.055F, 2.4F);
}

static void find_mean_colour(writer *self) {
    const rp_scenery *scenery = self->shells->scenery;
    for (int channel = 0; channel < 3; channel++) {
        double sum = 0;
        for (uint32_t index = 0; index < scenery->index_count; index++) {
            sum += (double)to_linear(scenery->vertices[scenery->indices[index]].colour[channel]);
        }
        self->mean_colour[channel] = (float)(sum / scenery->index_count);
    }
}

// Blends the normals and the colours of the model's triangle. Returns that triangle's own normal.
static rp_vec3 blend_source(const writer *self, const rp_shell_triangle *source, rp_vec3 point,
                            rp_vec3 *normal, float *colour) {
    rp_vec3 offsets[3];
    for (int corner = 0; corner < 3; corner++) {
        offsets[corner] = rp_vec3_subtract(self->shells->points[source->points[corner]], point);
    }
    float weights[3];
    for (int corner = 0; corner < 3; corner++) {
        weights[corner] =
            rp_vec3_length(rp_vec3_cross(offsets[(corner + 1) % 3], offsets[(corner + 2) % 3])) +
            1e-20F;
    }
    for (int corner = 0; corner < 3 && source->corners != NULL; corner++) {
        float weight = weights[corner] / (weights[0] + weights[1] + weights[2]);
        const rp_model_vertex *given =
            &self->shells->scenery
                 ->vertices[source->corners[source->is_flipped ? (3 - corner) % 3 : corner]];
        *normal = rp_vec3_along(*normal, given->normal, weight);
        for (int channel = 0; channel < 3; channel++) {
            colour[channel] =
                (corner > 0 ? colour[channel] : 0) + weight * to_linear(given->colour[channel]);
        }
    }
    const rp_vec3 *points = self->shells->points;
    const uint32_t *own = source->points;
    return rp_vec3_normalize(rp_vec3_cross(rp_vec3_subtract(points[own[1]], points[own[0]]),
                                           rp_vec3_subtract(points[own[2]], points[own[0]])));
}

static vertex vertex_of(const writer *self, const rp_patch *patch, rp_vec3 point) {
    vertex made = {.position = rp_shells_unscale(self->shells, point),
                   .normal = patch->normal,
                   .colour[3] = UINT16_MAX};
    float colour[3] = {self->mean_colour[0], self->mean_colour[1], self->mean_colour[2]};
    if (patch->source != NULL) {
        rp_vec3 smooth = {0};
        rp_vec3 flat = blend_source(self, patch->source, point, &smooth, colour);
        made.normal = rp_vec3_dot(smooth, flat) > 0.01F ? rp_vec3_normalize(smooth) : flat;
    }
    made.normal = rp_vec3_length(made.normal) > 0 ? made.normal : (rp_vec3){0, 1, 0};
    for (int channel = 0; channel < 3; channel++) {
        float value = colour[channel] * (patch->source != NULL ? 1 : inner_brightness);
        made.colour[channel] = (uint16_t)rp_round(rp_clamp(value, 0, 1) * UINT16_MAX);
    }
    return made;
}

// The vertices of one primitive, each once.
typedef struct {
    uint32_t first;
    uint32_t *slots; // a vertex's number in the primitive, plus 1
    size_t slot_count;
} vertex_table;

static bool are_alike(const vertex *first, const vertex *second) {
    return rp_vec3_distance(first->position, second->position) == 0 &&
           rp_vec3_dot(first->normal, second->normal) > 0.9999F &&
           memcmp(first->colour, second->colour, sizeof first->colour) == 0;
}

static uint32_t enter(writer *self, const vertex_table *table, vertex own) {
    size_t slot = rp_hash_bytes(0, &own.position, sizeof own.position) % table->slot_count;
    for (; table->slots[slot] != 0; slot = (slot + 1) % table->slot_count) {
        if (are_alike(&own, &self->vertices.items[table->first + table->slots[slot] - 1])) {
            return table->slots[slot] - 1;
        }
    }
    *RP_LIST_PUSH(self->vertices) = own;
    table->slots[slot] = self->vertices.count - table->first;
    return table->slots[slot] - 1;
}

static void add_patches(writer *self, const rp_fragment *fragment, bool is_inner) {
    vertex_table table = {.first = self->vertices.count, .slot_count = 1};
    for (uint32_t index = 0; index < fragment->patch_count; index++) {
        table.slot_count += 2 * (size_t)fragment->patches[index].corner_count;
    }
    table.slots = rp_allocate(table.slot_count, sizeof *table.slots);
    for (const rp_patch *patch = fragment->patches;
         patch < fragment->patches + fragment->patch_count; patch++) {
        uint32_t fan[3] = {0};
        for (uint32_t corner = 0;
             corner < patch->corner_count && (patch->source == NULL) == is_inner; corner++) {
            fan[1] = fan[2];
            fan[corner > 0 ? 2 : 0] =
                enter(self, &table, vertex_of(self, patch, patch->corners[corner]));
            for (int index = 0; index < 3 && corner >= 2; index++) {
                *RP_LIST_PUSH(self->indices) = fan[index];
            }
        }
    }
    free(table.slots);
}

static cJSON *append_object(cJSON *list) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(list, object);
    return object;
}

typedef struct {
    int view;
    size_t offset;
    uint32_t count;
    int component;
    const char *type;
} accessor;

// Also refers to it from the user, under that key.
static cJSON *add_accessor(writer *self, cJSON *user, const char *key, accessor own) {
    cJSON *object = append_object(self->accessors);
    cJSON_AddNumberToObject(user, key, self->accessor_count++);
    cJSON_AddNumberToObject(object, "bufferView", own.view);
    cJSON_AddNumberToObject(object, "byteOffset", (double)own.offset);
    cJSON_AddNumberToObject(object, "count", own.count);
    cJSON_AddNumberToObject(object, "componentType", own.component);
    cJSON_AddStringToObject(object, "type", own.type);
    return object;
}

static void add_vector(cJSON *object, const char *key, rp_vec3 vector) {
    cJSON_AddItemToObject(object, key,
                          cJSON_CreateFloatArray((float[]){vector.x, vector.y, vector.z}, 3));
}

static void add_primitive(writer *self, cJSON *primitives, const rp_fragment *fragment,
                          int material) {
    uint32_t first_vertex = self->vertices.count;
    uint32_t first_index = self->indices.count;
    add_patches(self, fragment, material == INNER_MATERIAL);
    uint32_t count = self->vertices.count - first_vertex;
    if (count == 0) {
        return;
    }
    rp_box box = RP_NO_BOX;
    for (const vertex *own = self->vertices.items + first_vertex;
         own < self->vertices.items + self->vertices.count; own++) {
        box = rp_box_join(box, (rp_box){own->position, own->position});
    }
    cJSON *primitive = append_object(primitives);
    cJSON *attributes = cJSON_AddObjectToObject(primitive, "attributes");
    size_t start = sizeof(vertex) * first_vertex;
    cJSON *positions = add_accessor(self, attributes, "POSITION",
                                    (accessor){VERTEX_VIEW, start, count, GLTF_FLOAT, "VEC3"});
    add_vector(positions, "min", box.lowest);
    add_vector(positions, "max", box.highest);
    add_accessor(
        self, attributes, "NORMAL",
        (accessor){VERTEX_VIEW, start + offsetof(vertex, normal), count, GLTF_FLOAT, "VEC3"});
    cJSON *colours = add_accessor(self, attributes, "COLOR_0",
                                  (accessor){VERTEX_VIEW, start + offsetof(vertex, colour), count,
                                             GLTF_UNSIGNED_SHORT, "VEC4"});
    cJSON_AddTrueToObject(colours, "normalized");
    add_accessor(self, primitive, "indices",
                 (accessor){INDEX_VIEW, sizeof(uint32_t) * first_index,
                            self->indices.count - first_index, GLTF_UNSIGNED_INT, "SCALAR"});
    cJSON_AddNumberToObject(primitive, "material", material);
}

static void add_nodes(writer *self, rp_arena *arena, cJSON *root, const rp_fractured_parts *parts) {
    cJSON *roots =
        cJSON_AddArrayToObject(append_object(cJSON_AddArrayToObject(root, "scenes")), "nodes");
    cJSON *nodes = cJSON_AddArrayToObject(root, "nodes");
    cJSON *meshes = cJSON_AddArrayToObject(root, "meshes");
    cJSON **children = RP_ARENA_NEW(arena, cJSON *, parts->count);
    for (uint32_t number = 0; number < parts->count; number++) {
        const rp_fractured_part *part = &parts->items[number];
        cJSON *node = append_object(nodes);
        cJSON_AddStringToObject(node, "name", rp_arena_format(arena, "part_%u", number));
        cJSON_AddNumberToObject(node, "mesh", number);
        cJSON_AddNumberToObject(cJSON_AddObjectToObject(node, "extras"), "volume",
                                part->fragment.volume * pow(self->shells->unit, 3));
        children[number] = part->is_leaf ? NULL : cJSON_AddArrayToObject(node, "children");
        cJSON_AddItemToArray(part->parent != RP_NO_NODE ? children[part->parent] : roots,
                             cJSON_CreateNumber(number));
        cJSON *primitives = cJSON_AddArrayToObject(append_object(meshes), "primitives");
        add_primitive(self, primitives, &part->fragment, OUTER_MATERIAL);
        add_primitive(self, primitives, &part->fragment, INNER_MATERIAL);
    }
}

static cJSON *add_view(cJSON *views, size_t offset, size_t size, int target) {
    cJSON *view = append_object(views);
    cJSON_AddNumberToObject(view, "buffer", 0);
    cJSON_AddNumberToObject(view, "byteOffset", (double)offset);
    cJSON_AddNumberToObject(view, "byteLength", (double)size);
    cJSON_AddNumberToObject(view, "target", target);
    return view;
}

static uint8_t *put(uint8_t *end, const void *bytes, size_t size) {
    if (size > 0) {
        memcpy(end, bytes, size);
    }
    return end + size;
}

static rp_file wrap(const writer *self, rp_arena *arena, cJSON *root) {
    size_t vertex_bytes = sizeof(vertex) * self->vertices.count;
    size_t index_bytes = sizeof(uint32_t) * self->indices.count;
    cJSON *views = cJSON_AddArrayToObject(root, "bufferViews");
    cJSON_AddNumberToObject(add_view(views, 0, vertex_bytes, GLTF_VERTICES), "byteStride",
                            sizeof(vertex));
    add_view(views, vertex_bytes, index_bytes, GLTF_INDICES);
    cJSON_AddNumberToObject(append_object(cJSON_AddArrayToObject(root, "buffers")), "byteLength",
                            (double)(vertex_bytes + index_bytes));
    char *json = cJSON_PrintUnformatted(root);
    size_t length = strlen(json);
    size_t padding = -length % 4;
    uint32_t head[] = {0x46546c67, 2, 0, (uint32_t)(length + padding), 0x4e4f534a}; // glTF, JSON
    uint32_t neck[] = {(uint32_t)(vertex_bytes + index_bytes), 0x004e4942};         // BIN
    size_t size = sizeof head + length + padding + sizeof neck + vertex_bytes + index_bytes;
    head[2] = (uint32_t)size;
    uint8_t *bytes = rp_arena_take(arena, size);
    uint8_t *end = put(bytes, head, sizeof head);
    end = put(put(end, json, length), "   ", padding);
    end = put(end, neck, sizeof neck);
    put(put(end, self->vertices.items, vertex_bytes), self->indices.items, index_bytes);
    cJSON_free(json);
    return (rp_file){.bytes = bytes, .size = size};
}

rp_file rp_fracture_write(rp_arena *arena, const rp_shells *shells,
                          const rp_fractured_parts *parts) {
    cJSON *root = cJSON_Parse(
        "{\"asset\": {\"version\": \"2.0\", \"generator\": \"riposte fracture\"}, \"scene\": 0,"
        " \"materials\": [{\"name\": \"outer\", \"pbrMetallicRoughness\": {\"metallicFactor\": 0}},"
        " {\"name\": \"inner\", \"pbrMetallicRoughness\": {\"metallicFactor\": 0},"
        " \"extras\": {\"inner\": true}}]}");
    writer self = {.shells = shells, .accessors = cJSON_AddArrayToObject(root, "accessors")};
    find_mean_colour(&self);
    add_nodes(&self, arena, root, parts);
    rp_file file = wrap(&self, arena, root);
    cJSON_Delete(root);
    free(self.vertices.items);
    free(self.indices.items);
    return file;
}
