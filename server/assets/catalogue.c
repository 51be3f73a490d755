#include "assets/catalogue.h"

#include "base/limits.h"
#include "content/build.h"
#include "content/folder.h"
#include "cutscene/deliveries.h"
#include "disk/reader.h"
#include "disk/walk.h"
#include "game/load.h"

#include <string.h>

// Each .json file of these folders is an asset, named by the file.
static const struct {
    const char *kind;
    const char *folder;
} asset_folders[] = {
    {"ability", "abilities"},
    {"effect", "effects"},
    {"pawn", "pawns"},
    {"level", "levels"},
    {"rig", "rigs"},
    {"clip", "clips"},
    {"control", "controls"},
    {"weapon", "weapons"},
    {"mind", "minds"},
    {"material", "materials"},
    {"structure", "structures"},
    {"mode", "modes"},
    {"line", "lines"},
    {"cutscene", "cutscenes"},
    {"stage", "art/stages"},
    {"face", "art/faces"},
    {"crowd", "art/crowds"},
};

// Each member of these objects is an item.
static const struct {
    const char *kind;
    const char *path;
    const char *section;
} shared_files[] = {
    {"look", "art/looks.json", "looks"},    {"pawn-look", "art/looks.json", "pawns"},
    {"surface", "art/materials.json", ""},  {"camera", "art/cameras.json", ""},
    {"cue", "art/cues.json", "cues"},       {"cue-template", "art/cues.json", "templates"},
    {"hit-style", "art/cues.json", "hits"}, {"ambience", "art/cues.json", "ambience"},
    {"gauge", "art/hud.json", "gauges"},    {"setting", RP_GAME_FILE, ""},
    {"module", RP_GAME_FILE, "modules"},    {"ailment", RP_GAME_FILE, "damage/ailments"},
};

bool rp_item_is(const rp_item *item, const char *kind) {
    return strcmp(item->kind, kind) == 0;
}

static bool is_under(const char *path, const char *folder) {
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && path[length] == '/';
}

bool rp_is_rule_file(const char *path) {
    bool is_read = strcmp(path, RP_GAME_FILE) == 0;
    for (const char *const *folder = rp_game_folders; *folder != NULL; folder++) {
        is_read = is_read || is_under(path, *folder);
    }
    return is_read;
}

static const char *stem_of(rp_arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    const char *name = slash != NULL ? slash + 1 : path;
    const char *dot = strrchr(name, '.');
    return rp_arena_copy(arena, name, dot != NULL ? (size_t)(dot - name) : strlen(name));
}

// The first of a name counts.
static rp_item *add(rp_catalogue *self, rp_item item) {
    item.id = rp_arena_format(&self->arena, "%s:%s", item.kind, item.name);
    uint32_t number = rp_names_add(&self->ids, item.id);
    if (number == self->items.count) {
        *RP_LIST_PUSH(self->items) = item;
    }
    return &self->items.items[number];
}

const rp_item *rp_catalogue_find(rp_catalogue *catalogue, const char *kind, const char *name) {
    uint32_t number =
        rp_names_find(&catalogue->ids, rp_arena_format(&catalogue->arena, "%s:%s", kind, name));
    return number != RP_NO_NAME ? &catalogue->items.items[number] : NULL;
}

const rp_file *rp_catalogue_read(rp_catalogue *catalogue, const char *path) {
    const rp_file *file = rp_files_find(&catalogue->rules, path);
    if (file == NULL && rp_files_find(&catalogue->others, path) == NULL) {
        rp_disk_read_file(&catalogue->others, path,
                          rp_path_join(&catalogue->arena, catalogue->folder, path),
                          catalogue->report);
    }
    return file != NULL ? file : rp_files_find(&catalogue->others, path);
}

static rp_content content_of(rp_catalogue *self) {
    return (rp_content){.files = &self->rules, .arena = &self->arena, .report = self->report};
}

const rp_value *rp_catalogue_json(rp_catalogue *catalogue, const char *path) {
    enum { CHUNK_SIZE_OFFSET = 12, CHUNK_OFFSET = 20 };
    bool is_binary = rp_path_has_extension(path, ".glb");
    bool is_json =
        is_binary || rp_path_has_extension(path, ".json") || rp_path_has_extension(path, ".gltf");
    const rp_file *found = is_json && rp_names_find(&catalogue->paths, path) != RP_NO_NAME
                               ? rp_catalogue_read(catalogue, path)
                               : NULL;
    if (found == NULL) {
        return NULL;
    }
    rp_file file = *found;
    if (is_binary && file.size >= CHUNK_OFFSET) {
        uint32_t size = 0;
        memcpy(&size, file.bytes + CHUNK_SIZE_OFFSET, sizeof size);
        file.size = size < file.size - CHUNK_OFFSET ? size : file.size - CHUNK_OFFSET;
        file.bytes = rp_arena_copy(&catalogue->arena, file.bytes + CHUNK_OFFSET, file.size);
        file.size = strlen((const char *)file.bytes);
    }
    rp_content content = content_of(catalogue);
    return rp_content_json(&content, &file);
}

const rp_value *rp_find_section(rp_arena *arena, const rp_value *root, const char *section) {
    while (*section != '\0') {
        size_t length = strcspn(section, "/");
        root = rp_value_member(root, rp_arena_copy(arena, section, length));
        section += length + (section[length] == '/');
    }
    return root;
}

const char *rp_rig_of_clip(const rp_catalogue *catalogue, const rp_item *clip) {
    const rp_value *named = rp_value_member(clip->value, "rig");
    if (rp_value_is(named, RP_VALUE_TEXT)) {
        return named->text;
    }
    return catalogue->rig_count == 1 ? catalogue->last_rig : "";
}

static void add_entries(rp_catalogue *self, const char *kind, const char *path, const char *section,
                        const char *prefix) {
    const rp_value *root = rp_catalogue_json(self, path);
    RP_EACH_VALUE (entry, rp_find_section(&self->arena, root, section)) {
        if (entry->key != NULL && !rp_value_is_remark(entry)) {
            add(self, (rp_item){.kind = kind,
                                .name = rp_arena_format(&self->arena, "%s%s", prefix, entry->key),
                                .path = path,
                                .is_entry = true,
                                .section = section,
                                .key = entry->key,
                                .value = entry});
        }
    }
}

static void add_file(rp_catalogue *self, const char *path) {
    rp_item item = {.kind = "file", .name = path, .path = path};
    for (size_t index = 0; index < RP_COUNT_OF(asset_folders); index++) {
        if (is_under(path, asset_folders[index].folder) && rp_path_has_extension(path, ".json")) {
            item.kind = asset_folders[index].kind;
            item.name = stem_of(&self->arena, path);
        }
    }
    add(self, item);
    if (is_under(path, "art/subtitles")) {
        add_entries(self, "subtitle", path, "lines",
                    rp_arena_format(&self->arena, "%s/", stem_of(&self->arena, path)));
    }
}

static void add_files(rp_catalogue *self) {
    rp_paths paths = {0};
    const char *art = rp_path_join(&self->arena, self->folder, RP_ART_FOLDER);
    if (rp_path_is_folder(art)) {
        rp_disk_walk(&self->arena, art, &paths, self->report);
    }
    for (uint32_t index = 0; index < self->rules.list.count; index++) {
        rp_names_add(&self->paths, self->rules.list.items[index].path);
    }
    for (uint32_t index = 0; index < paths.count; index++) {
        rp_names_add(&self->paths, rp_path_join(&self->arena, RP_ART_FOLDER, paths.items[index]));
    }
    for (uint32_t index = 0; index < self->paths.list.count; index++) {
        add_file(self, self->paths.list.items[index].text);
    }
    rp_free((void *)paths.items);
}

static void resolve_assets(rp_catalogue *self, const char *kind, const char *folder) {
    rp_content content = content_of(self);
    rp_assets assets = rp_content_assets(&content, folder, kind);
    for (const rp_asset *asset = assets.items; asset < assets.items + assets.count; asset++) {
        rp_item *item = add(self, (rp_item){.kind = kind, .name = asset->name});
        item->value = asset->value;
        item->parent = asset->parent;
        item->is_abstract = asset->is_abstract;
        if (rp_item_is(item, "rig") && !asset->is_abstract) {
            self->rig_count++;
            self->last_rig = asset->name;
        }
    }
}

static const char *path_of_place(const rp_catalogue *self, rp_place place) {
    for (uint32_t index = 0; index < self->rules.list.count; index++) {
        if (strcmp(self->rules.list.items[index].shown_path, place.file) == 0) {
            return self->rules.list.items[index].path;
        }
    }
    return RP_GAME_FILE;
}

static void add_definitions(rp_catalogue *self, const char *kind, const rp_value *definitions) {
    RP_EACH_VALUE (entry, definitions) {
        add(self, (rp_item){.kind = kind,
                            .name = entry->key,
                            .path = path_of_place(self, entry->key_place),
                            .section = "",
                            .is_entry = true,
                            .key = entry->key,
                            .value = entry});
    }
}

static void add_implied_tags(rp_catalogue *self) {
    for (uint32_t index = 0; index < self->items.count; index++) {
        rp_item tag = self->items.items[index];
        const char *dot = strrchr(tag.name, '.');
        if (rp_item_is(&tag, "tag") && dot != NULL) {
            tag.key = tag.name = rp_arena_copy(&self->arena, tag.name, (size_t)(dot - tag.name));
            tag.value = rp_value_new(&self->arena, RP_VALUE_OBJECT, tag.value->place);
            tag.is_implied = true;
            add(self, tag);
        }
    }
}

static void add_teams(rp_catalogue *self) {
    const rp_item *match = rp_catalogue_find(self, "setting", "match");
    RP_EACH_VALUE (team, match != NULL ? rp_value_member(match->value, "teams") : NULL) {
        if (team->kind == RP_VALUE_TEXT) {
            add(self, (rp_item){.kind = "team",
                                .name = team->text,
                                .path = RP_GAME_FILE,
                                .is_entry = true,
                                .section = "match",
                                .key = "teams",
                                .value = team});
        }
    }
}

bool rp_catalogue_open(rp_catalogue *catalogue, const char *folder, rp_report *report) {
    *catalogue = (rp_catalogue){.folder = folder, .report = report};
    if (!rp_disk_read_game(&catalogue->rules, folder, report)) {
        return false;
    }
    add_files(catalogue);
    for (size_t index = 0; index < RP_COUNT_OF(asset_folders); index++) {
        resolve_assets(catalogue, asset_folders[index].kind, asset_folders[index].folder);
    }
    for (size_t index = 0; index < RP_COUNT_OF(shared_files); index++) {
        add_entries(catalogue, shared_files[index].kind, shared_files[index].path,
                    shared_files[index].section, "");
    }
    rp_content content = content_of(catalogue);
    const rp_value *redirects = NULL;
    add_definitions(catalogue, "tag", rp_content_tags(&content, &redirects));
    add_definitions(catalogue, "redirect", redirects);
    add_definitions(catalogue, "attribute", rp_content_attributes(&content));
    add_definitions(catalogue, "curve", rp_content_curves(&content));
    add_implied_tags(catalogue);
    add_teams(catalogue);
    return report->error_count == 0;
}

void rp_catalogue_close(rp_catalogue *catalogue) {
    rp_files_release(&catalogue->rules);
    rp_files_release(&catalogue->others);
    rp_names_release(&catalogue->ids);
    rp_names_release(&catalogue->paths);
    rp_free(catalogue->items.items);
    rp_arena_release(&catalogue->arena);
}

static bool is_meant(rp_catalogue *self, const rp_item *item, const char *wanted) {
    if (item->is_entry) {
        return false;
    }
    bool is_model =
        rp_path_has_extension(item->path, ".glb") || rp_path_has_extension(item->path, ".gltf");
    return strcmp(item->path, wanted) == 0 ||
           (is_model &&
            rp_name_compare(wanted, rp_arena_format(&self->arena, "model:%s",
                                                    stem_of(&self->arena, item->path))) == 0);
}

const rp_item *rp_catalogue_resolve(rp_catalogue *catalogue, const char *wanted) {
    rp_place place = {catalogue->folder, 1, 1};
    const rp_item *found = NULL;
    for (const rp_item *item = catalogue->items.items;
         item < catalogue->items.items + catalogue->items.count; item++) {
        if (!is_meant(catalogue, item, wanted)) {
            continue;
        }
        if (found != NULL) {
            rp_report_error(catalogue->report, place, "\"%s\" may be %s or %s; give the path",
                            wanted, found->path, item->path);
            return NULL;
        }
        found = item;
    }
    uint32_t number =
        found == NULL ? rp_names_resolve(&catalogue->ids, wanted, "asset", place, catalogue->report)
                      : RP_NO_NAME;
    return number != RP_NO_NAME ? &catalogue->items.items[number] : found;
}
