#include "content/build.h"
#include "content/json.h"
#include "content/merge.h"
#include "content/names.h"
#include "content/parameters.h"
#include "content/read.h"

#include <stdlib.h>

typedef enum { WAITING, ON_PATH, MERGED } merge_state;

typedef struct {
    rp_asset asset;
    bool is_defined;         // by the scenario
    const rp_value *written; // NULL after an error that leaves nothing to merge
    const rp_value *merged;  // with "params", and before they are expanded
    uint32_t parent;
    merge_state state;
} draft;

typedef struct {
    rp_folder folder;
    const char *noun;
    rp_names names;
    RP_LIST(draft) drafts;  // by the number of their name
    RP_LIST(uint32_t) path; // from a child up through its ancestors
} asset_reader;

// NULL after reporting that the name is taken.
static draft *add_draft(asset_reader *reader, const char *name, rp_place place, bool is_defined) {
    uint32_t number = rp_names_add(&reader->names, name);
    bool is_new = number == reader->drafts.count;
    draft *added = is_new ? RP_LIST_PUSH(reader->drafts) : &reader->drafts.items[number];
    if (!is_new && added->is_defined == is_defined) {
        rp_report_redefinition(reader->folder.report, reader->noun, name, place,
                               added->asset.place);
        return NULL;
    }
    *added = (draft){
        .asset = {.name = name, .place = place}, .is_defined = is_defined, .parent = RP_NO_NAME};
    return added;
}

static void gather(asset_reader *reader) {
    rp_folder *folder = &reader->folder;
    for (uint32_t index = 0; index < folder->files.count; index++) {
        const rp_file *file = &folder->files.items[index];
        if (!rp_file_has_extension(file, ".json")) {
            continue;
        }
        const char *stem = strrchr(file->path, '/') + 1;
        const char *name = rp_arena_copy(folder->arena, stem, strlen(stem) - strlen(".json"));
        draft *added = add_draft(reader, name, rp_file_place(folder->arena, file), false);
        if (added != NULL) {
            added->written = rp_json_read(folder, file);
        }
    }
    RP_EACH_VALUE (member, rp_expect_object(folder->report, folder->defined)) {
        draft *added = add_draft(reader, member->key, member->key_place, true);
        if (added != NULL) {
            added->written = member;
        }
    }
}

// Reads the keys that steer inheritance. False if the asset cannot be merged.
static bool link_draft(asset_reader *reader, draft *child) {
    rp_report *report = reader->folder.report;
    const rp_value *written = child->written;
    if (written->kind != RP_VALUE_OBJECT) {
        rp_report_error(report, written->place, "the %s \"%s\" must be an object, not %s",
                        reader->noun, child->asset.name, rp_value_kind_name(written->kind));
        return false;
    }
    child->asset.is_abstract = rp_expect_flag(report, rp_value_member(written, "abstract"), false);
    const rp_value *extends = rp_value_member(written, "extends");
    if (rp_expect_kind(report, extends, RP_VALUE_TEXT)) {
        child->parent =
            rp_names_resolve(&reader->names, extends->text, reader->noun, extends->place, report);
    }
    if (child->parent != RP_NO_NAME) {
        child->asset.parent = reader->drafts.items[child->parent].asset.name;
    }
    const rp_value *parameters = rp_value_member(written, "params");
    return (parameters == NULL || rp_expect_kind(report, parameters, RP_VALUE_OBJECT)) &&
           (extends == NULL || child->parent != RP_NO_NAME);
}

static void report_cycle(asset_reader *reader, uint32_t start) {
    const draft *drafts = reader->drafts.items;
    rp_text names = {0};
    uint32_t number = start;
    do {
        rp_text_add(&names, drafts[number].asset.name);
        rp_text_add(&names, " -> ");
        number = drafts[number].parent;
    } while (number != start);
    const char *name = drafts[start].asset.name;
    rp_report_error(reader->folder.report, rp_value_member(drafts[start].written, "extends")->place,
                    "the %s \"%s\" extends itself, in a cycle: %s%s", reader->noun, name,
                    names.items, name);
    rp_free(names.items);
}

static bool is_steering_key(const char *key) {
    return strcmp(key, "extends") == 0 || strcmp(key, "abstract") == 0 ||
           strcmp(key, "params") == 0 || strcmp(key, "$schema") == 0;
}

static const rp_value *body_of(rp_arena *arena, const rp_value *merged) {
    rp_value *body = rp_value_new(arena, RP_VALUE_OBJECT, merged->place);
    RP_EACH_VALUE (member, merged) {
        if (!is_steering_key(member->key)) {
            rp_value_put(body, member->key, member->key_place, rp_value_share(arena, member));
        }
    }
    return body;
}

static const rp_value *expanded_body_of(rp_folder *folder, const rp_value *merged) {
    rp_arena scratch = {0};
    const rp_value *parameters =
        rp_expect_object(folder->report, rp_value_member(merged, "params"));
    const rp_value *body = rp_parameters_expand(folder, body_of(&scratch, merged), parameters);
    rp_arena_release(&scratch);
    return body;
}

static void merge_draft(asset_reader *reader, draft *child) {
    rp_folder *folder = &reader->folder;
    child->state = MERGED;
    const rp_value *inherited =
        child->parent != RP_NO_NAME ? reader->drafts.items[child->parent].merged : NULL;
    if (child->written == NULL || (child->parent != RP_NO_NAME && inherited == NULL)) {
        return;
    }
    const rp_value *merged = rp_value_merge(folder, inherited, child->written);
    if (!rp_folder_spend(folder, merged->count, child->asset.place)) {
        return;
    }
    child->merged = merged;
    child->asset.value = child->asset.is_abstract ? body_of(folder->arena, merged)
                                                  : expanded_body_of(folder, merged);
}

// Without recursion, since a line of descent may be thousands long.
static void merge_with_ancestors(asset_reader *reader, uint32_t number) {
    draft *drafts = reader->drafts.items;
    while (number != RP_NO_NAME && drafts[number].state == WAITING) {
        drafts[number].state = ON_PATH;
        *RP_LIST_PUSH(reader->path) = number;
        number = drafts[number].written != NULL ? drafts[number].parent : RP_NO_NAME;
    }
    if (number != RP_NO_NAME && drafts[number].state == ON_PATH) {
        report_cycle(reader, number);
    }
    while (reader->path.count > 0) {
        merge_draft(reader, &drafts[reader->path.items[--reader->path.count]]);
    }
}

static int compare_assets(const void *first, const void *second) {
    return rp_name_compare(((const rp_asset *)first)->name, ((const rp_asset *)second)->name);
}

rp_assets rp_content_assets(const rp_content *content, const char *folder, const char *noun) {
    asset_reader reader = {.folder = rp_folder_open(content, folder), .noun = noun};
    gather(&reader);
    uint32_t count = reader.drafts.count;
    for (uint32_t number = 0; number < count; number++) {
        draft *child = &reader.drafts.items[number];
        if (child->written != NULL && !link_draft(&reader, child)) {
            child->written = NULL;
        }
    }
    rp_assets assets = {RP_ARENA_NEW(content->arena, rp_asset, count), count};
    for (uint32_t number = 0; number < count; number++) {
        merge_with_ancestors(&reader, number);
        assets.items[number] = reader.drafts.items[number].asset;
    }
    qsort(assets.items, count, sizeof *assets.items, compare_assets);
    rp_free(reader.path.items);
    rp_free(reader.drafts.items);
    rp_names_release(&reader.names);
    rp_folder_close(&reader.folder);
    return assets;
}

void rp_content_declare(const rp_content *content, rp_assets *assets, rp_names *names,
                        const rp_shape *shape, uint32_t limit) {
    uint32_t kept = 0;
    for (uint32_t index = 0; index < assets->count; index++) {
        const rp_asset *asset = &assets->items[index];
        if (asset->is_abstract) {
            rp_expect_shape(content->report, asset->value, shape);
        } else if (kept == limit) {
            rp_report_error(content->report, asset->place,
                            "one %s too many: a game may have at most %u", shape->name, limit);
            break;
        } else if (rp_names_add(names, asset->name) == kept) {
            assets->items[kept++] = *asset;
        }
    }
    assets->count = kept;
}
