#include "fbx/objects.h"

#include "content/text.h"

#include <stdlib.h>
#include <string.h>

enum { OLDEST_VERSION = 7100, NEWEST_VERSION = 7700, FIRST_VALUE_FIELD = 4, OLD_TIME_CODE = 127 };

bool rp_fbx_is(const rp_fbx_object *object, const char *kind, const char *type) {
    return strcmp(object->kind, kind) == 0 && (type == NULL || strcmp(object->type, type) == 0);
}

const rp_fbx_link *rp_fbx_next(const rp_fbx_links *links, uint32_t *cursor, const char *kind,
                               const char *type) {
    while (*cursor < links->count) {
        const rp_fbx_link *link = &links->items[(*cursor)++];
        if (rp_fbx_is(link->object, kind, type)) {
            return link;
        }
    }
    return NULL;
}

rp_fbx_object *rp_fbx_linked(const rp_fbx_links *links, const char *kind, const char *type) {
    const rp_fbx_link *link = rp_fbx_next(links, &(uint32_t){0}, kind, type);
    return link != NULL ? link->object : NULL;
}

uint32_t rp_fbx_count_linked(const rp_fbx_links *links, const char *kind, const char *type) {
    uint32_t count = 0;
    for (uint32_t cursor = 0; rp_fbx_next(links, &cursor, kind, type) != NULL;) {
        count++;
    }
    return count;
}

// The last one whose first field is this text.
static const rp_fbx_record *find_named(const rp_fbx_record *list, const char *name) {
    const rp_fbx_record *found = NULL;
    RP_EACH_RECORD (entry, list) {
        found = strcmp(rp_fbx_field_at(entry, 0).text, name) == 0 ? entry : found;
    }
    return found;
}

double rp_fbx_number(const rp_fbx_object *object, const char *property, uint32_t component,
                     double otherwise) {
    const rp_fbx_record *found = find_named(rp_fbx_child(object->record, "Properties70"), property);
    if (found == NULL) {
        found = find_named(rp_fbx_child(object->defaults, "Properties70"), property);
    }
    return found != NULL ? rp_fbx_field_at(found, FIRST_VALUE_FIELD + component).number : otherwise;
}

static void read_header(rp_fbx *fbx) {
    const rp_fbx_record *header = rp_fbx_child(&fbx->source.root, "FBXHeaderExtension");
    fbx->version = rp_fbx_field_at(rp_fbx_child(header, "FBXVersion"), 0).whole;
    if (fbx->version < OLDEST_VERSION || fbx->version > NEWEST_VERSION) {
        rp_fbx_refuse(
            &fbx->source,
            "its version is %lld, and only %d to %d are read; export it as FBX 2011 to 2020",
            (long long)fbx->version, OLDEST_VERSION, NEWEST_VERSION);
    }
    const rp_fbx_record *code = rp_fbx_child(rp_fbx_child(header, "OtherFlags"), "TCDefinition");
    bool has_new_ticks =
        rp_fbx_field_at(rp_fbx_child(header, "FBXHeaderVersion"), 0).whole >= 1004 &&
        code != NULL && rp_fbx_field_at(code, 0).whole != OLD_TIME_CODE;
    fbx->ticks_per_second = has_new_ticks ? 141120000.0 : 46186158000.0;
}

static double read_rate(const rp_fbx_object *settings) {
    // By "TimeMode". Zero stands for "CustomFrameRate".
    static const double rates[] = {30,         120,        100,        60, 50,   48,         30, 30,
                                   30 / 1.001, 30 / 1.001, 25,         24, 1000, 24 / 1.001, 0,  96,
                                   72,         60 / 1.001, 120 / 1.001};
    const size_t count = RP_COUNT_OF(rates);
    double mode = rp_fbx_number(settings, "TimeMode", 0, 0);
    double rate = mode >= 0 && mode < (double)count ? rates[(int)mode] : 0;
    rate = rate > 0 ? rate : rp_fbx_number(settings, "CustomFrameRate", 0, 0);
    return rate >= 1 && rate <= 1000 ? rate : rates[0];
}

static void read_objects(rp_fbx *fbx) {
    const rp_fbx_record *definitions = rp_fbx_child(&fbx->source.root, "Definitions");
    *RP_LIST_PUSH(fbx->objects) = (rp_fbx_object){.kind = "Root", .type = "", .name = ""};
    RP_EACH_RECORD (record, rp_fbx_child(&fbx->source.root, "Objects")) {
        const char *name = rp_fbx_field_at(record, 1).text;
        const char *class_end = fbx->source.is_binary ? NULL : strstr(name, "::");
        *RP_LIST_PUSH(fbx->objects) = (rp_fbx_object){
            .id = rp_fbx_field_at(record, 0).whole,
            .kind = record->name,
            .type = rp_fbx_field_at(record, 2).text,
            .name = rp_text_mend(&fbx->source.arena, class_end != NULL ? class_end + 2 : name),
            .record = record,
            .defaults = rp_fbx_child(find_named(definitions, record->name), "PropertyTemplate")};
    }
}

static int compare_ids(const void *first, const void *second) {
    int64_t first_id = ((const rp_fbx_link *)first)->object->id;
    int64_t second_id = ((const rp_fbx_link *)second)->object->id;
    return (first_id > second_id) - (first_id < second_id);
}

static rp_fbx_link *sort_by_id(rp_fbx *fbx) {
    rp_fbx_link *sorted = RP_ARENA_NEW(&fbx->source.arena, rp_fbx_link, fbx->objects.count);
    for (uint32_t index = 0; index < fbx->objects.count; index++) {
        sorted[index].object = &fbx->objects.items[index];
    }
    qsort(sorted, fbx->objects.count, sizeof *sorted, compare_ids);
    for (uint32_t index = 1; index < fbx->objects.count; index++) {
        if (compare_ids(&sorted[index - 1], &sorted[index]) == 0) {
            rp_fbx_refuse_damage(&fbx->source, "two objects have the same id");
        }
    }
    return sorted;
}

static rp_fbx_object *find_by_id(const rp_fbx *fbx, const rp_fbx_link *sorted, int64_t id) {
    rp_fbx_link key = {.object = &(rp_fbx_object){.id = id}};
    const rp_fbx_link *found = bsearch(&key, sorted, fbx->objects.count, sizeof key, compare_ids);
    return found != NULL ? found->object : NULL;
}

static void read_connections(rp_fbx *fbx) {
    const rp_fbx_link *sorted = sort_by_id(fbx);
    const rp_fbx_record *connections = rp_fbx_child(&fbx->source.root, "Connections");
    if (connections == NULL) {
        rp_fbx_refuse_damage(&fbx->source, "it has no \"Connections\"");
    }
    RP_EACH_RECORD (record, connections) {
        rp_fbx_object *from = find_by_id(fbx, sorted, rp_fbx_field_at(record, 1).whole);
        rp_fbx_object *to = find_by_id(fbx, sorted, rp_fbx_field_at(record, 2).whole);
        if (rp_fbx_field_at(record, 0).text[0] == 'O' && from != NULL && to != NULL) {
            const char *property = rp_fbx_field_at(record, 3).text;
            *RP_LIST_PUSH(to->inputs) = (rp_fbx_link){from, property};
            *RP_LIST_PUSH(from->outputs) = (rp_fbx_link){to, property};
        }
    }
}

void rp_fbx_open(rp_fbx *fbx) {
    static const char magic[] = "Kaydara FBX Binary";
    rp_fbx_source *source = &fbx->source;
    source->is_binary = strncmp((const char *)source->file.bytes, magic, strlen(magic)) == 0;
    (source->is_binary ? rp_fbx_read_binary : rp_fbx_read_text)(source);
    read_header(fbx);
    fbx->settings.record = rp_fbx_child(&source->root, "GlobalSettings");
    fbx->rate = read_rate(&fbx->settings);
    read_objects(fbx);
    read_connections(fbx);
}
