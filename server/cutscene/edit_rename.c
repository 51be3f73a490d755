// Renames a cut: its folder, its motions, and whatever names either.

#include "cutscene/edit.h"
#include "cutscene/list_edit.h"
#include "cutscene/motion_files.h"

typedef struct {
    rp_edit *edit;
    const rp_edited_cut *cut;
    const char *name;
    const char *scene;
    rp_paths paths;   // of all files
    rp_paths folders; // that bear the cut's name, each with a slash at its end
} renaming;

// Where the cut's name begins in the name of one of its motions or their buffers; else NULL.
static const char *cut_in_name(const renaming *work, const char *path, const char *cut) {
    rp_arena *arena = work->edit->arena;
    const char *name = rp_last_name(path);
    bool is_motion = rp_is_motion_path(path) || rp_path_has_extension(path, ".bin");
    const char *stem = is_motion ? rp_with_extension(arena, name, "") : "";
    const char *ending = rp_arena_format(arena, "%s_%s", work->scene, cut);
    bool has_scene = false;
    for (const char *mark = strpbrk(stem, "_- "); mark != NULL; mark = strpbrk(mark + 1, "_- ")) {
        if (has_scene && rp_agree_loosely(mark + 1, cut)) {
            return name + (mark + 1 - stem);
        }
        has_scene = has_scene || rp_agree_loosely(mark + 1, ending);
    }
    return NULL;
}

// The path afterwards, which for most is the same.
static const char *new_path(const renaming *work, const char *path) {
    rp_arena *arena = work->edit->arena;
    const char *cut = cut_in_name(work, path, work->cut->name);
    if (cut != NULL) {
        path = rp_arena_format(arena, "%.*s%s%s", (int)(cut - path), path, work->name,
                               strrchr(cut, '.'));
    }
    for (uint32_t index = 0; index < work->folders.count; index++) {
        const char *folder = work->folders.items[index];
        size_t length = strlen(folder);
        if (strncmp(path, folder, length) == 0) {
            const char *parent = rp_folder_of(arena, rp_arena_copy(arena, folder, length - 1));
            return rp_arena_format(arena, "%s/%s", rp_path_join(arena, parent, work->name),
                                   path + length);
        }
    }
    return path;
}

static void find_folders(renaming *work) {
    rp_arena *arena = work->edit->arena;
    *RP_LIST_PUSH(work->folders) = rp_arena_format(arena, "cuts/%s/", work->cut->name);
    for (uint32_t index = 0; index < work->paths.count; index++) {
        const char *path = work->paths.items[index];
        const char *folder = rp_folder_of(arena, path);
        if (cut_in_name(work, path, work->cut->name) != NULL &&
            strcmp(folder, RP_CONVERTED_FOLDER) != 0 && strcmp(folder, "cuts") != 0 &&
            rp_agree_loosely(rp_last_name(folder), work->cut->name)) {
            *RP_LIST_PUSH(work->folders) = rp_arena_format(arena, "%s/", folder);
        }
    }
}

// Such a file would become part of the cut unasked.
static void refuse_clashes(const renaming *work) {
    rp_edit *edit = work->edit;
    const char *folder = rp_arena_format(edit->arena, "cuts/%s/", work->name);
    bool is_respelling = rp_agree_loosely(work->name, work->cut->name);
    for (uint32_t index = 0; !is_respelling && index < work->paths.count; index++) {
        const char *path = work->paths.items[index];
        if (rp_name_begins_with(path, folder) || cut_in_name(work, path, work->name) != NULL) {
            rp_report_error(edit->report, rp_transaction_place(edit->transaction, path),
                            "this file belongs to a cut %s already; move it away first",
                            work->name);
        }
    }
}

// For a path in the cutscene's folder, or from the game's. NULL if it stays.
static const char *new_reference(const renaming *work, const char *text) {
    rp_transaction *transaction = work->edit->transaction;
    const char *own = rp_arena_format(&transaction->arena, "/%s/", rp_cutscene_name(transaction));
    const char *within = rp_name_begins_with(text, "art/") ? strstr(text, own) : NULL;
    const char *path = within != NULL ? within + strlen(own) : text;
    const char *moved = new_path(work, path);
    if (moved == path || !rp_transaction_has(transaction, path)) {
        return NULL;
    }
    return rp_arena_format(&transaction->arena, "%.*s%s", (int)(path - text), text, moved);
}

static const char *move_buffer(void *context, const char *path, uint32_t index) {
    (void)index;
    const renaming *work = context;
    return cut_in_name(work, path, work->cut->name) != NULL ? new_path(work, path) : NULL;
}

// The reader of JSON bounds the depth.
static void find_references(const renaming *work, const rp_value *container,
                            rp_replacements *found) {
    RP_EACH_VALUE (value, container) {
        const char *moved = value->kind == RP_VALUE_TEXT ? new_reference(work, value->text) : NULL;
        if (moved != NULL) {
            *RP_LIST_PUSH(*found) =
                (rp_replacement){value, rp_add_text(work->edit->arena, NULL, NULL, moved)};
        } else if (value->key == NULL || strcmp(value->key, "generated") != 0) {
            find_references(work, value, found);
        }
    }
}

static void mend_references(const renaming *work, const char *path) {
    rp_document file;
    rp_replacements found = {0};
    if (rp_document_open(&file, work->edit->transaction, path)) {
        find_references(work, file.root, &found);
        rp_document_replace_all(&file, &found);
    }
}

static void mend_lists(const renaming *work) {
    rp_edit *edit = work->edit;
    const rp_shot_lists *lists = &edit->lists;
    rp_list_edit cuts = {.transaction = edit->transaction, .list = &lists->cut_list};
    rp_list_edit_set(&cuts, lists->cuts[work->cut->index].row,
                     lists->cut_list.columns[RP_COLUMN_CUT], work->name);
    rp_list_edit_finish(&cuts);
    rp_list_edit assets = {.transaction = edit->transaction, .list = &lists->asset_list};
    for (const rp_listed_asset *asset = lists->assets; asset < lists->assets + lists->asset_count;
         asset++) {
        for (rp_asset_column kind = RP_COLUMN_MODEL; kind < RP_ASSET_COLUMNS; kind++) {
            const char *text = asset->cells[kind] != NULL ? asset->cells[kind]->text : "";
            const char *moved =
                strchr(text, '/') != NULL ? new_reference(work, text) : new_path(work, text);
            if (moved != NULL && moved != text) {
                rp_list_edit_set(&assets, asset->row, lists->asset_list.columns[kind], moved);
            }
        }
    }
    rp_list_edit_finish(&assets);
}

// A build takes the clip that is called as its file is, which it no longer will be.
static void keep_clips(const renaming *work) {
    rp_edit *edit = work->edit;
    rp_document built;
    rp_document_open(&built, edit->transaction,
                     rp_edit_cut_path(edit, work->cut->name, RP_CHARACTERS_FILE));
    RP_EACH_VALUE (track, rp_generated(&built, "tracks")) {
        const rp_value *clip = rp_value_member(track, "clip");
        const rp_value *role = rp_value_member(track, "target");
        if (!rp_value_is(clip, RP_VALUE_TEXT) || !rp_value_is(role, RP_VALUE_TEXT)) {
            continue;
        }
        rp_document file;
        const rp_value *own = rp_edit_find_track(edit, &file, work->cut->name, RP_CHARACTERS_FILE,
                                                 "animation", role->text);
        if (rp_value_member(own, "clip") == NULL) {
            rp_value *kept = rp_add_track(edit->arena, NULL, "animation", role->text);
            rp_add_copy(edit->arena, kept, "clip", clip);
            if (rp_value_member(own, "source_first") == NULL) {
                rp_add_number(edit->arena, kept, "source_first",
                              rp_member_number(track, "source_first"));
            }
            rp_document_put_track(&file, kept, RP_WORDS(NULL));
            rp_report_warning(edit->report, clip->place,
                              "this clip keeps its name, so a track of yours now chooses it; take "
                              "that out with set-animation --clear once it is renamed too");
        }
    }
}

static void mend_files(renaming *work) {
    rp_edit *edit = work->edit;
    rp_document_replace(&edit->master, rp_value_member(work->cut->entry, "name"),
                        rp_add_text(edit->arena, NULL, NULL, work->name));
    mend_references(work, RP_MASTER_FILE);
    RP_EACH_VALUE (entry, rp_generated(&edit->master, "cuts")) {
        const rp_value *name = rp_value_member(entry, "name");
        for (rp_cut_file file = 0; rp_value_is(name, RP_VALUE_TEXT) && file < RP_CUT_FILES;
             file++) {
            const char *cut = rp_value_says(name, work->name) ? work->cut->name : name->text;
            mend_references(work, rp_edit_cut_path(edit, cut, file));
        }
    }
    mend_lists(work);
}

void rp_edit_rename(rp_edit *edit, const rp_edited_cut *cut, const char *name) {
    if (!rp_edit_check_new_cut(edit, name, cut->index)) {
        return;
    }
    renaming work = {
        .edit = edit, .cut = cut, .name = name, .scene = rp_edit_scene(edit, cut->index)};
    rp_transaction_list(edit->transaction, &work.paths);
    find_folders(&work);
    refuse_clashes(&work);
    keep_clips(&work);
    mend_files(&work);
    for (uint32_t index = 0; index < work.paths.count && edit->report->error_count == 0; index++) {
        const char *path = work.paths.items[index];
        const char *moved = new_path(&work, path);
        if (moved != path) {
            rp_motion_move_buffers(edit->transaction, path, path, false, move_buffer, &work);
            rp_transaction_rename(edit->transaction, path, moved);
        }
    }
    rp_free((void *)work.paths.items);
    rp_free((void *)work.folders.items);
}
