#include "assets/copy.h"

#include "assets/revisions.h"
#include "base/limits.h"
#include "content/folder.h"
#include "cutscene/document.h"
#include "game/load.h"
#include "module/modules.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const rp_copy_request *request;
    rp_transaction *transaction;
    rp_catalogue source;
    rp_catalogue target;
    const rp_value *source_records;
    const rp_value *target_records;
    RP_LIST(const rp_value *) records; // the new ones, each with its id as its key
} copier;

static void make_member(rp_document *document, const rp_value *object, const char *key,
                        rp_value_kind kind) {
    if (rp_value_member(object, key) == NULL) {
        rp_document_set(document, object, key,
                        rp_add_value(&document->transaction->arena, NULL, NULL, kind));
    }
}

// The object of the file that holds such entries, made if need be. NULL after an error.
static const rp_value *open_section(rp_document *document, const char *section) {
    rp_arena *arena = &document->transaction->arena;
    const rp_value *object = document->root;
    for (size_t start = 0; start < strlen(section) && object != NULL;) {
        size_t length = strcspn(section + start, "/");
        make_member(document, object, rp_arena_copy(arena, section + start, length),
                    RP_VALUE_OBJECT);
        object =
            rp_find_section(arena, document->root, rp_arena_copy(arena, section, start + length));
        object = rp_expect_object(document->transaction->report, object);
        start += length + 1;
    }
    return object;
}

static void write_team(rp_document *document, const rp_value *match, const rp_item *team) {
    make_member(document, match, team->key, RP_VALUE_LIST);
    const rp_value *teams =
        rp_value_member(rp_value_member(document->root, team->section), team->key);
    if (rp_expect_kind(document->transaction->report, teams, RP_VALUE_LIST)) {
        rp_document_append(document, teams, team->value);
    }
}

static void write_redirect(rp_transaction *transaction, const rp_item *redirect) {
    static const char path[] = "tags/copied.ini";
    const rp_file *old = rp_transaction_read(transaction, path);
    const char *text = rp_arena_format(
        &transaction->arena, "%s+GameplayTagRedirects=(OldTagName=\"%s\",NewTagName=\"%s\")\n",
        old != NULL ? (const char *)old->bytes : "[/Script/GameplayTags.GameplayTagsSettings]\n",
        redirect->name, redirect->value->text);
    rp_transaction_write(transaction, path, text, strlen(text));
}

// Tags, attributes and curves may be in any file of their folder, and in several formats.
static bool is_definition(const rp_item *item) {
    return rp_is_rule_file(item->path) && strcmp(item->path, RP_GAME_FILE) != 0;
}

static void write_entry(copier *self, const rp_item *ours, const rp_item *theirs) {
    rp_transaction *transaction = self->transaction;
    const char *path = theirs != NULL ? theirs->path : ours->path;
    if (theirs == NULL && rp_item_is(ours, "redirect")) {
        write_redirect(transaction, ours);
        return;
    }
    if (theirs == NULL && is_definition(ours)) {
        path = rp_arena_format(&transaction->arena, "%ss/copied.json", ours->kind);
    }
    if (!rp_file_has_extension(&(rp_file){.path = path}, ".json")) {
        rp_report_error(
            transaction->report, rp_transaction_place(transaction, path),
            "%s is in a table, which is not rewritten; remove it there, or pass --keep-newer",
            ours->id);
        return;
    }
    bool is_new = !rp_transaction_has(transaction, path);
    rp_document document;
    if (!rp_document_open(&document, transaction, path)) {
        return;
    }
    const rp_value *version =
        is_new && !is_definition(ours)
            ? rp_value_member(rp_catalogue_json(&self->source, ours->path), "version")
            : NULL;
    if (version != NULL) {
        rp_document_set(&document, document.root, "version", version);
    }
    const rp_value *section = open_section(&document, ours->section);
    if (section != NULL && rp_item_is(ours, "team")) {
        write_team(&document, section, ours);
    } else if (section != NULL) {
        rp_document_set(&document, section, theirs != NULL ? theirs->key : ours->key, ours->value);
    }
}

static void write_item(copier *self, const rp_item *ours, const rp_item *theirs) {
    if (ours->is_entry) {
        write_entry(self, ours, theirs);
        return;
    }
    const rp_file *file = rp_catalogue_read(&self->source, ours->path);
    if (file != NULL) {
        rp_transaction_write(self->transaction, theirs != NULL ? theirs->path : ours->path,
                             file->bytes, file->size);
    }
}

// Whether what the target has may be replaced.
static bool may_replace(copier *self, const rp_item *theirs, rp_revision offered,
                        rp_revision present) {
    const char *objection = rp_revision_objection(&self->transaction->arena, offered, present);
    if (objection == NULL || self->request->is_forced) {
        return true;
    }
    rp_report *report = self->transaction->report;
    rp_place place = theirs->is_entry && theirs->value->key != NULL
                         ? theirs->value->key_place
                         : rp_transaction_place(self->transaction, theirs->path);
    if (self->request->keeps_newer) {
        rp_report_warning(report, place, "%s is kept: %s", theirs->id, objection);
    } else {
        rp_report_error(
            report, place,
            "%s counts as newer here: %s; pass --force to overwrite it, or --keep-newer",
            theirs->id, objection);
    }
    return false;
}

// A setting that was not asked for by name is only copied to a game that lacks it.
static void copy_item(copier *self, const rp_item *ours, bool is_named) {
    rp_arena *arena = &self->transaction->arena;
    const rp_item *theirs = rp_catalogue_find(&self->target, ours->kind, ours->name);
    if (theirs != NULL && (ours->is_implied || (rp_item_is(ours, "setting") && !is_named))) {
        return;
    }
    rp_revision offered = rp_revision_of(&self->source, self->source_records, ours);
    rp_revision present = theirs != NULL
                              ? rp_revision_of(&self->target, self->target_records, theirs)
                              : (rp_revision){.hash = ""};
    if (strcmp(offered.hash, present.hash) == 0) {
        offered.number = present.number > offered.number ? present.number : offered.number;
    } else if (theirs == NULL || theirs->is_implied) {
        write_item(self, ours, NULL);
    } else if (may_replace(self, theirs, offered, present)) {
        write_item(self, ours, theirs);
    } else {
        return;
    }
    const char *id = theirs != NULL ? theirs->id : ours->id;
    rp_value *record = rp_value_share(
        arena, rp_revision_record(arena, offered, rp_value_member(self->target_records, id)));
    record->key = id;
    *RP_LIST_PUSH(self->records) = record;
}

// A motion or a cut that has gone from the source would confuse the target's next build.
static void remove_leftovers(copier *self, const rp_item *cutscene) {
    const char *folder = rp_arena_format(&self->target.arena, "art/cutscenes/%s/", cutscene->name);
    for (const rp_item *item = self->target.items.items;
         item < self->target.items.items + self->target.items.count; item++) {
        if (rp_name_begins_with(item->path, folder) &&
            rp_catalogue_find(&self->source, item->kind, item->name) == NULL &&
            !rp_revision_of(&self->target, self->target_records, item).is_changed) {
            rp_transaction_remove(self->transaction, item->path);
        }
    }
}

static void set_default(copier *self, const char *path, const char *section, const char *key,
                        const char *name) {
    rp_document document;
    if (name[0] != '\0' && rp_document_open(&document, self->transaction, path)) {
        const rp_value *object = open_section(&document, section);
        if (object != NULL && rp_value_member(object, key) == NULL) {
            rp_document_set(&document, object, key,
                            rp_add_text(&self->transaction->arena, NULL, NULL, name));
        }
    }
}

static uint32_t count_new(copier *self, const rp_items *items, const char *kind) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < items->count; index++) {
        const rp_item *item = items->items[index];
        count += rp_item_is(item, kind) && !item->is_abstract &&
                 rp_catalogue_find(&self->target, kind, item->name) == NULL;
    }
    return count;
}

static void name_rig(copier *self, const rp_catalogue *home, const rp_item *clip) {
    if (rp_item_is(clip, "clip") && rp_value_member(clip->value, "rig") == NULL) {
        const rp_item *theirs = rp_catalogue_find(&self->target, clip->kind, clip->name);
        set_default(self, theirs != NULL ? theirs->path : clip->path, "", "rig",
                    rp_rig_of_clip(home, clip));
    }
}

static void keep_match_default(copier *self, const rp_items *items, const char *kind,
                               const rp_names *names, uint16_t number) {
    const char *name = number < names->list.count ? names->list.items[number].text : "";
    if (count_new(self, items, kind) > 0 && rp_catalogue_find(&self->target, kind, name) != NULL) {
        set_default(self, RP_GAME_FILE, "match", kind, name);
    }
}

// What a game leaves unsaid while it has one rig, pawn or level is said once it has more.
static void keep_defaults(copier *self, const rp_items *items) {
    if (self->target.rig_count + count_new(self, items, "rig") > 1) {
        for (uint32_t index = 0; index < items->count; index++) {
            name_rig(self, &self->source, items->items[index]);
        }
        for (uint32_t index = 0; index < self->target.items.count; index++) {
            name_rig(self, &self->target, &self->target.items.items[index]);
        }
    }
    rp_report unused = {0};
    rp_modules_attach(self->request->modules, &self->target.rules);
    rp_game *game = rp_game_load(&self->target.rules, &unused);
    if (game != NULL) {
        keep_match_default(self, items, "pawn", &game->pawn_names, game->match.pawn);
        keep_match_default(self, items, "level", &game->level_names, game->match.level);
    }
    rp_game_destroy(game);
    rp_report_release(&unused);
}

static int compare_keys(const void *first, const void *second) {
    return strcmp((*(const rp_value *const *)first)->key, (*(const rp_value *const *)second)->key);
}

static void write_records(copier *self) {
    rp_arena *arena = &self->transaction->arena;
    rp_names renewed = {0};
    for (uint32_t index = 0; index < self->records.count; index++) {
        rp_names_add(&renewed, self->records.items[index]->key);
    }
    RP_EACH_VALUE (old, self->target_records) {
        if (rp_names_find(&renewed, old->key) == RP_NO_NAME) {
            *RP_LIST_PUSH(self->records) = old;
        }
    }
    rp_names_release(&renewed);
    if (self->records.count == 0) {
        return;
    }
    qsort((void *)self->records.items, self->records.count, sizeof(const rp_value *), compare_keys);
    rp_value *root = rp_add_value(arena, NULL, NULL, RP_VALUE_OBJECT);
    rp_add_number(arena, root, "version", 1);
    rp_value *assets = rp_add_value(arena, root, "assets", RP_VALUE_OBJECT);
    for (uint32_t index = 0; index < self->records.count; index++) {
        rp_add_copy(arena, assets, self->records.items[index]->key, self->records.items[index]);
    }
    const char *text = rp_arena_format(arena, "%s\n", rp_value_print(arena, root));
    rp_transaction_write(self->transaction, RP_REVISIONS_FILE, text, strlen(text));
}

// Reports the errors that the target would have.
static void load_result(copier *self) {
    rp_transaction *transaction = self->transaction;
    rp_files files = {0};
    for (uint32_t index = 0; index < transaction->changes.count; index++) {
        const rp_change *change = transaction->changes.items[index];
        if (change->after != NULL && rp_is_rule_file(change->path)) {
            rp_files_add(&files, change->path, rp_transaction_on_disk(transaction, change->path),
                         change->after->bytes, change->after->size);
        }
    }
    for (uint32_t index = 0; index < self->target.rules.list.count; index++) {
        const rp_file *file = &self->target.rules.list.items[index];
        if (rp_files_find(&files, file->path) == NULL) {
            rp_files_add(&files, file->path, file->shown_path, file->bytes, file->size);
        }
    }
    rp_modules_attach(self->request->modules, &files);
    rp_game_destroy(rp_game_load(&files, transaction->report));
    if (transaction->report->error_count > 0) {
        rp_report_error(transaction->report, rp_transaction_place(transaction, RP_GAME_FILE),
                        "with the copy, this game would have the errors that are listed");
    }
    rp_files_release(&files);
}

static void copy_all(copier *self) {
    rp_report *report = self->transaction->report;
    rp_items items = {0};
    self->source_records = rp_revisions_read(&self->source);
    self->target_records = rp_revisions_read(&self->target);
    for (uint32_t index = 0; index < self->request->wanted_count; index++) {
        *RP_LIST_PUSH(items) = rp_catalogue_resolve(&self->source, self->request->wanted[index]);
    }
    rp_add_dependencies(&self->source, &items);
    uint32_t count = report->error_count == 0 ? items.count : 0;
    for (uint32_t index = 0; index < count; index++) {
        copy_item(self, items.items[index], index < self->request->wanted_count);
        if (rp_item_is(items.items[index], "cutscene")) {
            remove_leftovers(self, items.items[index]);
        }
    }
    if (report->error_count == 0) {
        keep_defaults(self, &items);
        write_records(self);
        load_result(self);
    }
    rp_free((void *)items.items);
}

void rp_assets_copy(rp_transaction *target, const rp_copy_request *request) {
    copier self = {.request = request, .transaction = target};
    if (rp_catalogue_open(&self.source, request->source, target->report) &&
        rp_catalogue_open(&self.target, target->folder, target->report)) {
        copy_all(&self);
    }
    rp_free((void *)self.records.items);
    rp_catalogue_close(&self.source);
    rp_catalogue_close(&self.target);
}
