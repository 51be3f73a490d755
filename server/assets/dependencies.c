// What an item needs. A text names an asset if the key above it is one for that kind; it names
// tags, attributes, curves and files under any key. Art is also found by the name of its subject.
#include "assets/catalogue.h"
#include "content/text.h"
#include "disk/walk.h"

#include <stdlib.h>
#include <string.h>

// For the items of a kind, or for any: texts under a key with this in its name are of that kind.
static const struct {
    const char *owner;
    const char *key;
    const char *kind;
} references[] = {
    {NULL, "abilit", "ability"},
    {NULL, "effect", "effect"},
    {NULL, "pawn", "pawn"},
    {NULL, "level", "level"},
    {NULL, "rig", "rig"},
    {NULL, "clip", "clip"},
    {NULL, "control", "control"},
    {NULL, "weapon", "weapon"},
    {NULL, "mind", "mind"},
    {NULL, "structure", "structure"},
    {NULL, "mode", "mode"},
    {NULL, "line", "line"},
    {NULL, "say", "line"},
    {NULL, "cutscene", "cutscene"},
    {NULL, "team", "team"},
    {NULL, "module", "module"},
    {NULL, "material", "material"},
    {NULL, "material", "surface"},
    {NULL, "stage", "stage"},
    {NULL, "face", "face"},
    {NULL, "crowd", "crowd"},
    {NULL, "ailment", "ailment"},
    {"rig", "", "clip"},
    {"pawn-look", "", "look"},
    {"look", "extends", "look"},
    {"look", "tag_looks", "look"},
};

// Keys under which nothing is named, and keys whose texts are the format's or the author's words.
static const char *const prose_keys[] = {"about", "$schema", "sources", "text", NULL};
static const char *const word_keys[] = {"input", "name",  "type",    "shape",   "kind",  "role",
                                        "bone",  "state", "ignores", "follows", "leave", NULL};

// The kinds that a text of the rules may name under a key that says nothing of the kind.
static const char *const rule_kinds[] = {"ability",   "effect", "pawn", "clip",
                                         "weapon",    "mind",   "line", "material",
                                         "structure", "team",   NULL};

typedef struct {
    rp_catalogue *catalogue;
    rp_items *items;
    bool *is_listed; // by item
    const rp_item *owner;
} search;

static void need_item(search *self, const rp_item *item) {
    if (item != NULL && !self->is_listed[item - self->catalogue->items.items]) {
        self->is_listed[item - self->catalogue->items.items] = true;
        *RP_LIST_PUSH(*self->items) = item;
    }
}

static void need(search *self, const char *kind, const char *name) {
    need_item(self, rp_catalogue_find(self->catalogue, kind, name));
}

static bool is_among(const char *word, const char *const *words) {
    while (*words != NULL && strcmp(*words, word) != 0) {
        words++;
    }
    return *words != NULL;
}

// Resolves "." and "..".
static const char *tidy_path(rp_arena *arena, const char *path) {
    char *tidy = rp_arena_take(arena, strlen(path) + 2);
    size_t size = 0;
    for (size_t length = 0; *path != '\0'; path += length + (path[length] == '/')) {
        length = strcspn(path, "/");
        if (length == 2 && strncmp(path, "..", 2) == 0 && size > 0) {
            while (tidy[--size] != '/') {
            }
        } else if (length > 1 || (length == 1 && *path != '.')) {
            tidy[size] = '/';
            memcpy(tidy + size + 1, path, length);
            size += length + 1;
        }
    }
    tidy[size] = '\0';
    return tidy + (size > 0);
}

static void need_path(search *self, const char *path) {
    rp_catalogue *catalogue = self->catalogue;
    path = tidy_path(&catalogue->arena, path);
    if (rp_names_find(&catalogue->paths, path) == RP_NO_NAME) {
        return;
    }
    for (const rp_item *item = catalogue->items.items;
         item < catalogue->items.items + catalogue->items.count; item++) {
        need_item(self, !item->is_entry && strcmp(item->path, path) == 0 ? item : NULL);
    }
}

// An expression has its names among other words, and after "source." and the like.
static void need_words(search *self, const char *text) {
    static const char *const kinds[] = {"tag", "redirect", "attribute", "curve"};
    static const char separators[] = " \t\n!\"&'()*+,-/:<=>?[]^|%";
    rp_arena *arena = &self->catalogue->arena;
    for (size_t kind = 0; kind < RP_COUNT_OF(kinds); kind++) {
        need(self, kinds[kind], text);
        for (const char *at = text; *at != '\0';
             at += strcspn(at, separators), at += strspn(at, separators)) {
            const char *word = rp_arena_copy(arena, at, strcspn(at, separators));
            const rp_item *found = rp_catalogue_find(self->catalogue, kinds[kind], word);
            if (found == NULL && strchr(word, '.') != NULL) {
                found = rp_catalogue_find(self->catalogue, kinds[kind], strchr(word, '.') + 1);
            }
            need_item(self, found);
            if (strchr(word, '.') != NULL) {
                need(self, "module", rp_arena_copy(arena, word, strcspn(word, ".")));
            }
        }
    }
}

// Whether the key is one for some kind.
static bool need_by_key(search *self, const char *key, const char *text) {
    bool is_known = false;
    for (size_t index = 0; index < RP_COUNT_OF(references); index++) {
        const char *owner = references[index].owner;
        if ((owner == NULL || rp_item_is(self->owner, owner)) &&
            strstr(key, references[index].key) != NULL) {
            const rp_item *found = rp_catalogue_find(self->catalogue, references[index].kind, text);
            need_item(self, found);
            is_known = is_known || found != NULL;
        }
    }
    return is_known;
}

// A style extends a template, or "SECTION/NAME".
static void need_style(search *self, const char *text) {
    static const char *const sections[][2] = {{"", "cue-template"},
                                              {"templates/", "cue-template"},
                                              {"cues/", "cue"},
                                              {"hits/", "hit-style"},
                                              {"ambience/", "ambience"}};
    for (size_t index = 0; index < RP_COUNT_OF(sections); index++) {
        if (rp_name_begins_with(text, sections[index][0])) {
            need(self, sections[index][1], text + strlen(sections[index][0]));
        }
    }
}

// `key` is the nearest above the text, and `outer` the one above that.
static void follow_text(search *self, const char *outer, const char *key, const char *text) {
    need_words(self, text);
    need_path(self, text);
    if (strcmp(key, "extends") == 0 && strcmp(self->owner->path, "art/cues.json") == 0) {
        need_style(self, text);
    }
    if (is_among(key, word_keys) || need_by_key(self, key, text) ||
        need_by_key(self, outer, text) || !rp_is_rule_file(self->owner->path)) {
        return;
    }
    for (const char *const *kind = rule_kinds; *kind != NULL; kind++) {
        need(self, *kind, text);
    }
}

static void follow(search *self, const char *outer, const char *key, const rp_value *value) {
    if (rp_value_is(value, RP_VALUE_TEXT)) {
        follow_text(self, outer, key, value->text);
    }
    RP_EACH_VALUE (entry, value) {
        if (entry->key == NULL) {
            follow(self, outer, key, entry);
        } else if (!is_among(entry->key, prose_keys)) {
            need_words(self, entry->key);
            if (is_among(entry->key, RP_WORDS("leave", "possess"))) {
                need(self, "setting", "possession");
            }
            need_by_key(self, key, entry->key);
            follow(self, key, entry->key, entry);
        }
    }
}

static const char *decode_uri(rp_arena *arena, const char *uri) {
    char *path = rp_arena_take(arena, strlen(uri) + 1);
    for (char *end = path; *uri != '\0'; end++) {
        bool is_escape = uri[0] == '%' && uri[1] != '\0' && uri[2] != '\0';
        *end = (char)(is_escape ? strtol((const char[]){uri[1], uri[2], '\0'}, NULL, 16) : *uri);
        uri += is_escape ? 3 : 1;
    }
    return path;
}

static void follow_model(search *self, const rp_value *model) {
    rp_arena *arena = &self->catalogue->arena;
    RP_EACH_VALUE (table, model) {
        RP_EACH_VALUE (entry, table) {
            const rp_value *uri = rp_value_member(entry, "uri");
            const rp_value *name = rp_value_member(entry, "name");
            const rp_value *material =
                rp_value_member(rp_value_member(entry, "extras"), "material");
            if (rp_value_is(uri, RP_VALUE_TEXT) && !rp_name_begins_with(uri->text, "data:")) {
                need_path(self, rp_path_join(arena, rp_folder_of(arena, self->owner->path),
                                             decode_uri(arena, uri->text)));
            }
            if (rp_value_is(name, RP_VALUE_TEXT) && strcmp(table->key, "materials") == 0) {
                need(self, "surface", name->text);
            }
            if (rp_value_is(material, RP_VALUE_TEXT)) {
                need(self, "material", material->text);
            }
        }
    }
}

static bool is_face_of(rp_catalogue *catalogue, const rp_item *face, const char *rig) {
    const rp_value *rigs = rp_value_member(rp_catalogue_json(catalogue, face->path), "rigs");
    RP_EACH_VALUE (name, rigs) {
        if (rp_value_says(name, rig)) {
            return true;
        }
    }
    return rigs == NULL && rp_name_compare(face->name, rig) == 0;
}

// Whether it is art that the frontend finds by the owner's name.
static bool belongs(search *self, const rp_item *art) {
    static const char *const namesakes[][2] = {{"pawn", "pawn-look"},
                                               {"level", "stage"},
                                               {"level", "ambience"},
                                               {"tag", "cue"},
                                               {"attribute", "gauge"}};
    const rp_item *owner = self->owner;
    rp_arena *arena = &self->catalogue->arena;
    for (size_t index = 0; index < RP_COUNT_OF(namesakes); index++) {
        if (rp_item_is(owner, namesakes[index][0]) && rp_item_is(art, namesakes[index][1])) {
            return rp_name_compare(owner->name, art->name) == 0;
        }
    }
    if (rp_item_is(owner, "line") && rp_item_is(art, "subtitle")) {
        return rp_name_compare(art->key, owner->name) == 0;
    }
    if (rp_item_is(owner, "line") && rp_name_begins_with(art->path, "art/voices/")) {
        return rp_name_begins_with(strrchr(art->path, '/'),
                                   rp_arena_format(arena, "/%s.", owner->name));
    }
    if (rp_item_is(owner, "cutscene") && rp_name_begins_with(art->path, "art/cutscenes/")) {
        return rp_name_begins_with(art->path,
                                   rp_arena_format(arena, "art/cutscenes/%s/", owner->name));
    }
    return rp_item_is(owner, "rig") && rp_item_is(art, "face") &&
           is_face_of(self->catalogue, art, owner->name);
}

static void follow_item(search *self) {
    rp_catalogue *catalogue = self->catalogue;
    const rp_item *owner = self->owner;
    const rp_value *value =
        owner->value != NULL ? owner->value : rp_catalogue_json(catalogue, owner->path);
    if (rp_value_member(value, "asset") != NULL && !owner->is_entry) {
        follow_model(self, value);
    } else if (!rp_item_is(owner, "subtitle") && !rp_item_is(owner, "team") &&
               !rp_name_begins_with(owner->path, "art/voices/")) {
        follow(self, "", "", value);
    }
    if (rp_item_is(owner, "clip")) {
        need(self, "rig", rp_rig_of_clip(catalogue, owner));
    }
    if (owner->parent != NULL) {
        need(self, owner->kind, owner->parent);
    }
    const char *dot = strrchr(owner->name, '.');
    if (rp_item_is(owner, "tag") && dot != NULL) {
        need(self, "tag",
             rp_arena_copy(&catalogue->arena, owner->name, (size_t)(dot - owner->name)));
    }
    for (const rp_item *art = catalogue->items.items;
         art < catalogue->items.items + catalogue->items.count; art++) {
        need_item(self, belongs(self, art) ? art : NULL);
    }
}

void rp_add_dependencies(rp_catalogue *catalogue, rp_items *items) {
    search self = {.catalogue = catalogue,
                   .items = items,
                   .is_listed = RP_ARENA_NEW(&catalogue->arena, bool, catalogue->items.count)};
    uint32_t given = items->count;
    items->count = 0;
    for (uint32_t index = 0; index < given; index++) {
        need_item(&self, items->items[index]);
    }
    for (uint32_t index = 0; index < items->count; index++) {
        self.owner = items->items[index];
        follow_item(&self);
    }
}
