#include "assets/revisions.h"

#include "base/hash.h"
#include "cutscene/document.h"
#include "disk/reader.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_REVISIONS = 1000000 };

const rp_value *rp_revisions_read(rp_catalogue *game) {
    const char *on_disk = rp_path_join(&game->arena, game->folder, RP_REVISIONS_FILE);
    const rp_file *file = rp_disk_stamp(&game->arena, on_disk) != NULL
                              ? rp_catalogue_read(game, RP_REVISIONS_FILE)
                              : NULL;
    rp_content content = {.files = &game->others, .arena = &game->arena, .report = game->report};
    const rp_value *root =
        rp_expect_object(game->report, file != NULL ? rp_content_json(&content, file) : NULL);
    rp_expect_whole(game->report, rp_value_member(root, "version"), 1, 1, 1);
    const rp_value *records = rp_expect_object(game->report, rp_value_member(root, "assets"));
    RP_EACH_VALUE (record, records) {
        rp_expect_shape(game->report, record,
                        &(rp_shape){"record", RP_WORDS("revision", "history")});
        rp_expect_whole(game->report, rp_value_member(record, "revision"), 1, MOST_REVISIONS, 1);
        RP_EACH_VALUE (hash, rp_expect_list(game->report, rp_value_member(record, "history"))) {
            rp_expect_kind(game->report, hash, RP_VALUE_TEXT);
        }
    }
    return records;
}

// Git may change the line ends of a text.
static uint64_t hash_of_file(rp_arena *arena, const rp_file *file) {
    if (memchr(file->bytes, '\0', file->size) != NULL) {
        return rp_hash_bytes(0, file->bytes, file->size);
    }
    uint8_t *text = rp_arena_take(arena, file->size + 1);
    size_t size = 0;
    for (size_t index = 0; index < file->size; index++) {
        text[size] = file->bytes[index];
        size += file->bytes[index] != '\r';
    }
    return rp_hash_bytes(0, text, size);
}

// A clip is the same whether it names its rig or has the game's only one.
static uint64_t hash_of_clip(rp_catalogue *game, const rp_item *clip) {
    rp_value *said = rp_add_value(&game->arena, NULL, NULL, RP_VALUE_OBJECT);
    rp_add_text(&game->arena, said, "rig", rp_rig_of_clip(game, clip));
    RP_EACH_VALUE (member, rp_catalogue_json(game, clip->path)) {
        if (strcmp(member->key, "rig") != 0) {
            rp_add_copy(&game->arena, said, member->key, member);
        }
    }
    const char *text = rp_value_print(&game->arena, said);
    return rp_hash_bytes(0, text, strlen(text));
}

static uint64_t hash_of(rp_catalogue *game, const rp_item *item) {
    if (rp_item_is(item, "clip")) {
        return hash_of_clip(game, item);
    }
    if (!item->is_entry) {
        const rp_file *file = rp_catalogue_read(game, item->path);
        return file != NULL ? hash_of_file(&game->arena, file) : 0;
    }
    // Two games may describe a tag in different words, and still mean the same.
    const rp_value *value =
        rp_item_is(item, "tag") ? rp_value_member(item->value, "visibility") : item->value;
    const char *text =
        value != NULL && !rp_item_is(item, "team") ? rp_value_print(&game->arena, value) : "";
    return rp_hash_bytes(0, text, strlen(text));
}

rp_revision rp_revision_of(rp_catalogue *game, const rp_value *records, const rp_item *item) {
    const rp_value *record = rp_value_member(records, item->id);
    rp_revision found = {.hash = rp_arena_format(&game->arena, "%016" PRIx64, hash_of(game, item)),
                         .history = rp_value_member(record, "history")};
    found.is_changed = found.history == NULL || !rp_value_says(found.history->last, found.hash);
    found.number =
        rp_expect_whole(game->report, rp_value_member(record, "revision"), 1, MOST_REVISIONS, 0);
    found.number += found.is_changed;
    return found;
}

static bool has(const rp_value *history, const char *hash) {
    RP_EACH_VALUE (entry, history) {
        if (rp_value_says(entry, hash)) {
            return true;
        }
    }
    return false;
}

const char *rp_revision_objection(rp_arena *arena, rp_revision ours, rp_revision theirs) {
    if (has(ours.history, theirs.hash) && ours.number >= theirs.number) {
        return NULL;
    }
    if (theirs.is_changed) {
        return theirs.history != NULL ? "it has been changed since it was last copied"
                                      : "it differs, and was not copied here";
    }
    if (has(theirs.history, ours.hash)) {
        return "the source has a version that it had earlier";
    }
    return ours.number < theirs.number
               ? rp_arena_format(arena, "it is revision %u, and the source has revision %u",
                                 theirs.number, ours.number)
               : NULL;
}

const rp_value *rp_revision_record(rp_arena *arena, rp_revision ours, const rp_value *old) {
    rp_value *record = rp_add_value(arena, NULL, NULL, RP_VALUE_OBJECT);
    rp_add_number(arena, record, "revision", ours.number);
    rp_value *history = rp_add_value(arena, record, "history", RP_VALUE_LIST);
    const rp_value *earlier[] = {rp_value_member(old, "history"), ours.history};
    for (size_t index = 0; index < sizeof earlier / sizeof earlier[0];
         index++) { // NOLINT(bugprone-sizeof-expression)
        RP_EACH_VALUE (entry, earlier[index]) {
            if (!has(history, entry->text) && !rp_value_says(entry, ours.hash)) {
                rp_add_text(arena, history, NULL, entry->text);
            }
        }
    }
    rp_add_text(arena, history, NULL, ours.hash);
    return record;
}
