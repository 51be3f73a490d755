// What the server needs of a cutscene, taken from its built files.
#include "cutscene/build.h"

#include "anim/gltf.h"
#include "content/folder.h"
#include "content/text.h"
#include "cutscene/cutscene.h"
#include "cutscene/rules_trial.h"
#include "game/cutscene_news.h"
#include "riposte/client.h"
#include "riposte/cutscenes.h"

#include <string.h>

enum { RULES_VERSION = 1 };

// The files are the folder's and the game's, by their paths in the game. Only the folder's JSON is
// read: the others are empty, and stand for what is on disk.
typedef struct {
    rp_transaction *transaction;
    const char *game;
    const char *folder; // within the game
    rp_files files;
    const rp_screenplay *screenplay;
    rp_art *art;
    rp_names added; // to the art, with their contents
    const rp_cutscene *cutscene;
} rules_writer;

static void gather_files(rules_writer *writer) {
    rp_transaction *transaction = writer->transaction;
    rp_arena *arena = &transaction->arena;
    rp_paths paths = {0};
    rp_transaction_list(transaction, &paths);
    for (uint32_t index = 0; index < paths.count; index++) {
        const char *path = paths.items[index];
        const rp_file *file = rp_file_has_extension(&(rp_file){.path = path}, ".json")
                                  ? rp_transaction_read(transaction, path)
                                  : NULL;
        rp_files_add(&writer->files, rp_path_join(arena, writer->folder, path),
                     rp_transaction_on_disk(transaction, path),
                     file != NULL ? file->bytes : (const uint8_t *)"",
                     file != NULL ? file->size : 0);
    }
    const char *own = rp_arena_format(arena, "%s/", writer->folder);
    for (const char *const *top = RP_WORDS(RP_ART_FOLDER, "models");
         writer->game != NULL && *top != NULL; top++) {
        rp_report ignored = {0};
        paths.count = 0;
        rp_disk_walk(arena, rp_path_join(arena, writer->game, *top), &paths, &ignored);
        for (uint32_t index = 0; index < paths.count; index++) {
            const char *path = rp_path_join(arena, *top, paths.items[index]);
            if (strncmp(path, own, strlen(own)) != 0) {
                rp_files_add(&writer->files, path, NULL, "", 0);
            }
        }
        rp_report_release(&ignored);
    }
    rp_free((void *)paths.items);
}

static void add_contents(rules_writer *writer, const char *path) {
    uint32_t known = writer->added.list.count;
    if (path[0] == '\0' || rp_names_add(&writer->added, path) != known) {
        return;
    }
    size_t length = strlen(writer->folder);
    bool is_own = strncmp(path, writer->folder, length) == 0 && path[length] == '/';
    const rp_file *file = rp_transaction_read(
        writer->transaction,
        is_own ? path + length + 1 : rp_path_join(&writer->transaction->arena, writer->game, path));
    if (file == NULL) {
        return;
    }
    rp_art_add(writer->art, path, file->bytes, file->size);
    rp_arena *arena = &writer->transaction->arena;
    rp_report ignored = {0};
    rp_gltf gltf = {.content = &(rp_content){.arena = arena, .report = &ignored}, .file = *file};
    gltf.file.path = path;
    gltf.root = rp_file_has_extension(file, ".gltf") ? rp_content_json(gltf.content, file) : NULL;
    RP_EACH_VALUE (buffer, rp_value_member(gltf.root, "buffers")) {
        const rp_value *uri = rp_gltf_find(&gltf, buffer, "uri", RP_VALUE_TEXT);
        const char *buffer_path = uri != NULL && !rp_name_begins_with(uri->text, "data:")
                                      ? rp_gltf_path_of_uri(&gltf, uri)
                                      : NULL;
        add_contents(writer, buffer_path != NULL ? rp_text_mend(arena, buffer_path) : "");
    }
    rp_gltf_close(&gltf);
    rp_report_release(&ignored);
}

static void open_in_sdk(rules_writer *writer) {
    writer->art = rp_art_create(NULL);
    for (uint32_t index = 0; index < writer->files.list.count; index++) {
        const rp_file *file = &writer->files.list.items[index];
        rp_art_add(writer->art, file->path, file->bytes, file->size);
    }
    for (uint32_t role = 0; role < writer->screenplay->role_count; role++) {
        add_contents(writer, writer->screenplay->roles[role].model);
    }
    writer->cutscene = rp_art_open_cutscene(writer->art, writer->folder);
    if (writer->cutscene == NULL) {
        const char *problem = rp_art_next_problem(writer->art);
        rp_report_error(writer->transaction->report,
                        rp_transaction_place(writer->transaction, RP_MASTER_FILE),
                        "cannot tell where the roles end: %s",
                        problem != NULL ? problem : "this build has no display code");
    }
}

// RP_NO_NAME if it never shows.
static uint32_t last_frame_shown(const rp_screenplay *screenplay, uint32_t role) {
    for (const rp_screenplay_cut *cut = screenplay->cuts + screenplay->cut_count;
         cut-- > screenplay->cuts;) {
        const rp_cutscene_track *visibility = rp_cut_track(cut, RP_TRACK_VISIBILITY, role);
        bool is_placed = rp_cut_track(cut, RP_TRACK_TRANSFORM, role) != NULL ||
                         rp_cut_track(cut, RP_TRACK_ANIMATION, role) != NULL;
        for (uint32_t frame = cut->first_frame + cut->frame_count;
             is_placed && frame-- > cut->first_frame;) {
            if (visibility == NULL || rp_track_number(visibility, RP_SET_VISIBLE, frame) != 0) {
                return frame;
            }
        }
    }
    return RP_NO_NAME;
}

static void add_end(rules_writer *writer, rp_value *entry, uint32_t role) {
    const rp_screenplay *screenplay = writer->screenplay;
    uint32_t last = last_frame_shown(screenplay, role);
    if (last == RP_NO_NAME) {
        return;
    }
    const rp_screenplay_cut *cut = &screenplay->cuts[rp_screenplay_cut_at(screenplay, last)];
    for (uint32_t other = 0; other < screenplay->role_count; other++) {
        add_contents(writer,
                     rp_track_text(rp_cut_track(cut, RP_TRACK_ANIMATION, other), RP_SET_MOTION));
    }
    rp_cutscene_time time = {
        .size = sizeof time, .seconds = (last + 1e-4) / screenplay->rate, .is_jump = true};
    rp_cutscene_frame frame;
    if (rp_cutscene_evaluate(writer->cutscene, &time, &frame) != RP_OK) {
        return;
    }
    rp_arena *arena = &writer->transaction->arena;
    const rp_cutscene_pose *pose = &frame.poses[role];
    rp_value *end = rp_add_value(arena, entry, "end", RP_VALUE_OBJECT);
    rp_value *at = rp_add_value(arena, end, "at", RP_VALUE_LIST);
    rp_add_number(arena, at, NULL, rp_round_to(pose->position.x, 3));
    rp_add_number(arena, at, NULL, rp_round_to(pose->position.y, 3));
    rp_add_number(arena, at, NULL, rp_round_to(pose->position.z, 3));
    rp_add_number(arena, end, "yaw", rp_round_to(pose->yaw * 180 / M_PI, 1));
}

static void add_roles(rules_writer *writer, rp_value *generated) {
    rp_arena *arena = &writer->transaction->arena;
    const rp_screenplay *screenplay = writer->screenplay;
    rp_value *roles = rp_add_value(arena, generated, "roles", RP_VALUE_OBJECT);
    for (uint32_t index = 0; index < screenplay->role_count; index++) {
        const rp_screenplay_role *role = &screenplay->roles[index];
        if (role->pawn[0] == '\0' && screenplay->role_count > RP_MAX_CUTSCENE_ROLES) {
            continue;
        }
        rp_value *entry = rp_add_value(arena, roles, role->name, RP_VALUE_OBJECT);
        if (role->pawn[0] != '\0') {
            rp_add_text(arena, entry, "pawn", role->pawn);
        }
        add_end(writer, entry, index);
    }
}

static const rp_value *generate(rules_writer *writer) {
    rp_arena *arena = &writer->transaction->arena;
    const rp_screenplay *screenplay = writer->screenplay;
    rp_value *generated = rp_add_value(arena, NULL, NULL, RP_VALUE_OBJECT);
    rp_add_number(arena, generated, "frame_rate", screenplay->rate);
    rp_add_number(arena, generated, "frames", screenplay->frame_count);
    add_roles(writer, generated);
    rp_value *events = rp_add_value(arena, generated, "events", RP_VALUE_LIST);
    for (uint32_t index = 0; index < screenplay->event_count; index++) {
        rp_value *event = rp_add_value(arena, events, NULL, RP_VALUE_OBJECT);
        rp_add_number(arena, event, "frame", screenplay->events[index].frame);
        RP_EACH_VALUE (member, screenplay->events[index].action) {
            if (strcmp(member->key, "frame") != 0) {
                rp_add_copy(arena, event, member->key, member);
            }
        }
    }
    return generated;
}

static void write_rules(rules_writer *writer) {
    rp_transaction *transaction = writer->transaction;
    rp_document rules;
    open_in_sdk(writer);
    if (writer->cutscene != NULL &&
        rp_document_open(&rules, transaction, rp_cutscene_rules_path(transaction))) {
        if (rp_value_member(rules.root, "version") == NULL) {
            rp_document_set(&rules, rules.root, "version",
                            rp_add_number(&transaction->arena, NULL, NULL, RULES_VERSION));
        }
        rp_document_set(&rules, rules.root, "generated", generate(writer));
        if (rp_transaction_stamp(transaction, rules.path) == NULL) {
            rp_try_rules(&rules, writer->screenplay);
        }
    }
    rp_art_destroy(writer->art);
    rp_names_release(&writer->added);
}

// The caller releases the writer's files.
static void read_screenplay(rules_writer *writer, rp_transaction *transaction) {
    *writer = (rules_writer){.transaction = transaction,
                             .game = rp_cutscene_game(transaction),
                             .folder = rp_cutscene_path_in_game(transaction)};
    gather_files(writer);
    rp_content content = {
        .files = &writer->files, .arena = &transaction->arena, .report = transaction->report};
    writer->screenplay = rp_screenplay_read(&content, writer->folder);
}

const rp_screenplay *rp_cutscene_screenplay(rp_transaction *transaction) {
    rules_writer writer;
    read_screenplay(&writer, transaction);
    rp_files_release(&writer.files);
    return writer.screenplay;
}

bool rp_cutscene_write_rules(rp_transaction *transaction) {
    rules_writer writer;
    read_screenplay(&writer, transaction);
    if (writer.screenplay != NULL && writer.game != NULL) {
        write_rules(&writer);
    }
    rp_files_release(&writer.files);
    return transaction->report->error_count == 0;
}
