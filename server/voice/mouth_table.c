#include "voice/mouth_table.h"

#include "character/game.h"
#include "disk/walk.h"
#include "voice/values.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { TABLE_VERSION = 1, MOST_SHAPES = 8 };

extern const rp_file rp_mouth_table_files[]; // server/voice/tables

static const rp_shape table_shape = {"mouth table", RP_WORDS("$schema", "version", "phonemes")};

static bool has_file(rp_arena *arena, const char *folder, const char *name) {
    return access(rp_path_join(arena, folder, name), F_OK) == 0;
}

const char *rp_mouth_table_find(rp_arena *arena, const char *folder, const char *language) {
    const char *name = rp_arena_format(arena, "%s.mouth.json", language);
    if (has_file(arena, folder, name)) {
        return rp_path_join(arena, folder, name);
    }
    char *above = realpath(folder, NULL);
    const char *found = NULL;
    bool is_in_game = false;
    while (above != NULL && above[0] != '\0' && !is_in_game) {
        if (found == NULL && has_file(arena, above, name)) {
            found = rp_path_join(arena, above, name);
        }
        is_in_game = has_file(arena, above, RP_GAME_FILE);
        *strrchr(above, '/') = '\0';
    }
    free(above);
    return is_in_game ? found : NULL;
}

// An entry is one shape, or a list of them.
static uint32_t read_shapes(rp_report *report, const rp_value *entry, uint32_t *shapes,
                            uint32_t room) {
    if (entry->kind != RP_VALUE_LIST) {
        shapes[0] = rp_expect_choice(report, entry, rp_mouth_shape_names, 0);
        return 1;
    }
    uint32_t count = 0;
    for (const rp_value *name = entry->first; name != NULL && count < room; name = name->next) {
        shapes[count++] = rp_expect_choice(report, name, rp_mouth_shape_names, 0);
    }
    return count;
}

static void check_entry(rp_report *report, const rp_value *entry) {
    uint32_t shapes[MOST_SHAPES];
    read_shapes(report, entry, shapes, MOST_SHAPES);
    if (entry->count > MOST_SHAPES) {
        rp_report_error(report, entry->place, "a phoneme has at most %d shapes", MOST_SHAPES);
    }
    if (entry->key[0] == '\0') {
        rp_report_error(report, entry->key_place, "a phoneme's symbol cannot be empty");
    }
}

// Keeps the entries that `phonemes` has already.
static void add_entries(rp_arena *arena, rp_report *report, rp_value *phonemes,
                        const rp_value *root) {
    if (!rp_expect_shape(report, root, &table_shape)) {
        return;
    }
    rp_expect_whole(report, rp_expect_member(report, root, "version"), TABLE_VERSION, TABLE_VERSION,
                    0);
    RP_EACH_VALUE (entry, rp_expect_object(report, rp_expect_member(report, root, "phonemes"))) {
        check_entry(report, entry);
        if (rp_value_member(phonemes, entry->key) == NULL) {
            rp_put(phonemes, entry->key, rp_value_share(arena, entry));
        }
    }
}

static const rp_value *built_in(rp_arena *arena, rp_report *report, const char *name) {
    const rp_file *file = rp_mouth_table_files;
    while (strcmp(file->path, rp_arena_format(arena, "%s.json", name)) != 0) {
        file++;
    }
    return rp_content_json(&(rp_content){.arena = arena, .report = report}, file);
}

const rp_value *rp_mouth_table_read(rp_arena *arena, rp_report *report, const char *language,
                                    const char *path) {
    uint32_t earlier_errors = report->error_count;
    rp_value *phonemes = rp_new_object(arena);
    if (path != NULL) {
        add_entries(arena, report, phonemes, rp_json_from_disk(arena, report, path));
    }
    add_entries(arena, report, phonemes, built_in(arena, report, language));
    add_entries(arena, report, phonemes, built_in(arena, report, "ipa"));
    rp_value *table = rp_new_object(arena);
    rp_put(table, "version", rp_new_number(arena, TABLE_VERSION));
    rp_put(table, "phonemes", phonemes);
    return report->error_count == earlier_errors ? table : NULL;
}

static const rp_value *longest_entry(const rp_value *table, const char *symbol) {
    const rp_value *longest = NULL;
    RP_EACH_VALUE (entry, rp_value_member(table, "phonemes")) {
        size_t length = strlen(entry->key);
        if (strncmp(entry->key, symbol, length) == 0 &&
            (longest == NULL || length > strlen(longest->key))) {
            longest = entry;
        }
    }
    return longest;
}

// A symbol with no entry of its own is taken piece by piece, as a diphthong or a long vowel is.
static uint32_t shapes_of(const rp_value *table, const char *symbol, uint32_t *shapes,
                          rp_report *report, rp_place place) {
    uint32_t count = 0;
    for (const char *rest = symbol; *rest != '\0' && count < MOST_SHAPES;) {
        const rp_value *entry = longest_entry(table, rest);
        if (entry == NULL) {
            rp_report_warning(report, place, "the mouth table has no phoneme \"%s\"", symbol);
            break;
        }
        count += read_shapes(report, entry, shapes + count, MOST_SHAPES - count);
        rest += strlen(entry->key);
    }
    return count;
}

rp_track_keys rp_mouth_table_apply(const rp_value *table, const rp_alignment *alignment,
                                   rp_arena *arena, rp_report *report, rp_place place) {
    rp_track_key *keys =
        RP_ARENA_NEW(arena, rp_track_key, (size_t)alignment->phoneme_count * MOST_SHAPES);
    uint32_t key_count = 0;
    // Phonemes with no shape give their time to the next, unless that is a pause.
    float shaped_until = 0;
    for (uint32_t index = 0; index < alignment->phoneme_count; index++) {
        const rp_phoneme *phoneme = &alignment->phonemes[index];
        uint32_t shapes[MOST_SHAPES];
        uint32_t count = shapes_of(table, phoneme->symbol, shapes, report, place);
        for (uint32_t part = 0; part < count; part++) {
            float length = (phoneme->end_seconds - phoneme->start_seconds) / (float)count;
            float start = phoneme->start_seconds + (float)part * length;
            bool starts_early = part == 0 && shapes[part] != RP_SHAPE_REST;
            if (key_count == 0 || keys[key_count - 1].kind != shapes[part]) {
                keys[key_count++] = (rp_track_key){.seconds = starts_early ? shaped_until : start,
                                                   .kind = shapes[part]};
            }
            shaped_until = phoneme->end_seconds;
        }
    }
    return (rp_track_keys){keys, key_count};
}
