#include "report/node.h"

#include "content/decode.h"
#include "report/period.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

cJSON *rp_node_parse(rp_json_source *source, const char *text, size_t size) {
    const char *end = text + strlen(text);
    cJSON *root = end == text + size ? cJSON_ParseWithOpts(text, &end, true) : NULL;
    const char *complaint = rp_mark_complaint(text, size);
    if (root == NULL && complaint != NULL) {
        source->fault = rp_arena_format(source->arena, "%s: %s", source->file_name, complaint);
    } else if (root == NULL) {
        rp_cursor cursor = {.at = (char *)text, .place = {.line = 1, .column = 1}};
        rp_cursor_advance(&cursor, (size_t)(end - text));
        source->fault = rp_arena_format(source->arena, "%s:%u:%u: %s", source->file_name,
                                        cursor.place.line, cursor.place.column,
                                        end == text + size ? "the file ends too early"
                                                           : "this is not JSON, or is cut short");
    }
    return root;
}

static const char *path_of(const rp_json_node *node) {
    rp_arena *arena = node->source->arena;
    const char *path = "";
    for (; node->parent != NULL; node = node->parent) {
        path = node->key != NULL ? rp_arena_format(arena, ".%s%s", node->key, path)
                                 : rp_arena_format(arena, "[%u]%s", node->index, path);
    }
    return *path != '\0' ? rp_arena_format(arena, "%s: ", path) : path;
}

void rp_node_fault(const rp_json_node *node, const char *format, ...) {
    rp_json_source *source = node->source;
    if (source->fault != NULL) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    const char *cause = rp_arena_format_list(source->arena, format, arguments);
    va_end(arguments);
    char *fault = rp_printable_copy(
        rp_arena_format(source->arena, "%s: %s%s", source->file_name, path_of(node), cause));
    source->fault = rp_arena_copy(source->arena, fault, strlen(fault));
    free(fault);
}

static bool expect(const rp_json_node *node, bool is_right, const char *what) {
    if (node->json == NULL) {
        rp_node_fault(node, "this key is missing");
    } else if (!is_right) {
        rp_node_fault(node, "expected %s", what);
    }
    return node->source->fault == NULL;
}

rp_json_node rp_node_member(const rp_json_node *object, const char *key) {
    const cJSON *json =
        cJSON_IsObject(object->json) ? cJSON_GetObjectItemCaseSensitive(object->json, key) : NULL;
    return (rp_json_node){.source = object->source, .parent = object, .json = json, .key = key};
}

void rp_node_expect_keys(const rp_json_node *object, const char *const *keys) {
    RP_EACH_NODE (member, object, true) {
        const char *const *known = keys;
        while (*known != NULL && strcmp(*known, member.key) != 0) {
            known++;
        }
        if (*known == NULL) {
            rp_node_fault(&member, "this key does not belong here");
        } else if (rp_node_member(object, member.key).json != member.json) {
            rp_node_fault(&member, "this key is there twice");
        }
    }
}

static rp_json_node entry_at(const rp_json_node *container, const cJSON *json, uint32_t index) {
    return (rp_json_node){.source = container->source,
                          .parent = container,
                          .json = container->source->fault == NULL ? json : NULL,
                          .key = json != NULL ? json->string : NULL,
                          .index = index};
}

rp_json_node rp_node_first(const rp_json_node *container, bool is_object) {
    const cJSON *json = container->json;
    bool is_right = is_object ? expect(container, cJSON_IsObject(json), "an object")
                              : expect(container, cJSON_IsArray(json), "a list");
    return entry_at(container, is_right && json != NULL ? json->child : NULL, 0);
}

rp_json_node rp_node_next(const rp_json_node *entry) {
    return entry_at(entry->parent, entry->json->next, entry->index + 1);
}

uint64_t rp_node_whole(const rp_json_node *node, uint64_t minimum, uint64_t maximum) {
    double number = cJSON_GetNumberValue(node->json);
    if (number >= (double)minimum && number <= (double)maximum && number == floor(number)) {
        return (uint64_t)number;
    }
    if (node->source->fault == NULL) {
        expect(node, false,
               rp_arena_format(node->source->arena, "a whole number from %" PRIu64 " to %" PRIu64,
                               minimum, maximum));
    }
    return minimum;
}

bool rp_node_flag(const rp_json_node *node) {
    return expect(node, cJSON_IsBool(node->json), "true or false") && cJSON_IsTrue(node->json);
}

const char *rp_node_text(const rp_json_node *node) {
    return expect(node, cJSON_IsString(node->json), "a string") ? cJSON_GetStringValue(node->json)
                                                                : "";
}
