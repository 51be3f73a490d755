#include "content/json.h"

#include "base/heap.h"
#include "content/build.h"

#include <cJSON.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    rp_value *value;
    uint32_t position;
} sorted_member;

static int compare_members(const void *first_item, const void *second_item) {
    const sorted_member *first = first_item;
    const sorted_member *second = second_item;
    int order = strcmp(first->value->key, second->value->key);
    return order != 0 ? order
                      : (first->position > second->position) - (first->position < second->position);
}

static void drop_members_without_key(rp_value *object) {
    rp_value *member = object->first;
    object->first = NULL;
    object->last = NULL;
    object->count = 0;
    while (member != NULL) {
        rp_value *next = member->next;
        if (member->key != NULL) {
            rp_value_append(object, member);
        }
        member = next;
    }
}

// Most objects are so small that comparing every pair of keys is cheaper than sorting them.
static bool may_have_duplicates(const rp_value *object) {
    const uint32_t few = 12;
    if (object->count > few) {
        return true;
    }
    RP_EACH_VALUE (member, object) {
        for (const rp_value *later = member->next; later != NULL; later = later->next) {
            if (member->key[0] == later->key[0] && strcmp(member->key, later->key) == 0) {
                return true;
            }
        }
    }
    return false;
}

static void drop_duplicates(rp_report *report, rp_value *object) {
    sorted_member *members = rp_allocate(object->count, sizeof *members);
    uint32_t count = 0;
    for (rp_value *member = object->first; member != NULL; member = member->next) {
        members[count] = (sorted_member){member, count};
        count++;
    }
    qsort(members, count, sizeof *members, compare_members);
    const rp_value *kept = NULL;
    for (uint32_t index = 0; index < count; index++) {
        rp_value *member = members[index].value;
        if (kept != NULL && strcmp(kept->key, member->key) == 0) {
            rp_report_error(report, member->key_place,
                            "duplicate key \"%s\"; the first is on line %u", member->key,
                            kept->key_place.line);
            member->key = NULL;
        } else {
            kept = member;
        }
    }
    rp_free(members);
    drop_members_without_key(object);
}

// Both trees keep the order of the text, duplicates included.
static void fill(rp_folder *folder, rp_value *value, const cJSON *node) {
    value->flag = cJSON_IsTrue(node);
    if (node->string != NULL) {
        value->key = rp_arena_copy(folder->arena, node->string, strlen(node->string));
    }
    if (value->kind == RP_VALUE_TEXT) {
        value->text = rp_arena_copy(folder->arena, node->valuestring, strlen(node->valuestring));
    } else if (value->kind == RP_VALUE_NUMBER && isfinite((float)node->valuedouble)) {
        value->number = node->valuedouble;
    } else if (value->kind == RP_VALUE_NUMBER) {
        rp_report_error(folder->report, value->place, "this number is too large");
    }
    const cJSON *child = node->child;
    for (rp_value *entry = value->first; entry != NULL; entry = entry->next) {
        fill(folder, entry, child);
        child = child->next;
    }
    if (value->kind == RP_VALUE_OBJECT && may_have_duplicates(value)) {
        drop_duplicates(folder->report, value);
    }
}

static void delete_parsed(void *parsed) {
    cJSON_Delete(parsed);
}

static const rp_value *parse(rp_folder *folder, rp_cursor start) {
    rp_value *root = rp_json_scan(folder, start);
    if (root == NULL) {
        return NULL;
    }
    cJSON *parsed = cJSON_ParseWithOpts(start.at, NULL, true);
    if (parsed == NULL) {
        rp_report_error(folder->report, start.place, "not enough memory to read the file");
        return NULL;
    }
    rp_undo undo;
    rp_undo_begin(&undo, delete_parsed, parsed);
    fill(folder, root, parsed);
    rp_undo_end(&undo);
    cJSON_Delete(parsed);
    return root;
}

const rp_value *rp_json_read(rp_folder *folder, const rp_file *file) {
    rp_cursor start;
    char *text = rp_file_decode(folder, file, RP_UNICODE_ONLY, &start);
    const rp_value *root = text != NULL ? parse(folder, start) : NULL;
    rp_free(text);
    return root;
}

const rp_value *rp_content_json(const rp_content *content, const rp_file *file) {
    rp_folder folder = {.arena = content->arena, .report = content->report};
    return rp_json_read(&folder, file);
}
