// Puts what a build has found under the key "generated" of each file, and leaves the rest alone.
#include "cutscene/plan.h"

#include "content/folder.h"

#include <unistd.h>

// `generated` may be NULL, for a file that is only made when it is missing.
static void write_generated(rp_document *file, const rp_value *generated) {
    rp_arena *arena = &file->transaction->arena;
    bool is_new = !rp_transaction_has(file->transaction, file->path);
    if (is_new) {
        rp_document_set(file, file->root, "version",
                        rp_add_number(arena, NULL, NULL, RP_SCREENPLAY_VERSION));
        rp_document_set(file, file->root, "tracks", rp_add_value(arena, NULL, NULL, RP_VALUE_LIST));
    }
    if (generated != NULL) {
        rp_document_set(file, file->root, "generated", generated);
    }
}

static const rp_value *characters_of(const rp_build_plan *plan, const rp_planned_cut *cut) {
    rp_arena *arena = plan->arena;
    rp_value *generated = rp_add_value(arena, NULL, NULL, RP_VALUE_OBJECT);
    rp_value *tracks = rp_add_value(arena, generated, "tracks", RP_VALUE_LIST);
    for (uint32_t asset = 0; asset < plan->lists.asset_count; asset++) {
        const rp_planned_motion *motion = &cut->motions[asset];
        const char *role = plan->lists.assets[asset].name;
        if (motion->path != NULL && motion->keys.has_keys) {
            rp_value *track = rp_add_track(arena, tracks, "animation", role);
            double source_first = rp_motion_source_first(plan, cut, motion);
            rp_add_text(arena, track, "motion", motion->path);
            if (motion->keys.clip != NULL) {
                rp_add_text(arena, track, "clip", motion->keys.clip);
            }
            if (motion->keys.clip != NULL ||
                source_first != rp_frame_at(plan, cut->camera.keys.first_seconds)) {
                rp_add_number(arena, track, "source_first", source_first);
            }
        } else if (motion->path != NULL || cut->listed->cast[asset] != NULL) {
            rp_add_flag(arena, rp_add_track(arena, tracks, "visibility", role), "visible", true);
        }
    }
    return generated;
}

static const rp_value *cut_of(const rp_build_plan *plan, const rp_planned_cut *cut) {
    rp_arena *arena = plan->arena;
    const rp_value *lock = rp_generated(&cut->files[RP_CUT_FILE], "locked");
    rp_value *generated = rp_add_value(arena, NULL, NULL, RP_VALUE_OBJECT);
    rp_add_number(arena, generated, "frames", cut->frames);
    rp_add_flag(arena, generated, "locked", !rp_value_is(lock, RP_VALUE_FLAG) || lock->flag);
    rp_add_number(arena, generated, "source_first",
                  rp_frame_at(plan, cut->camera.keys.first_seconds));
    rp_value *files = rp_add_value(arena, generated, "files", RP_VALUE_LIST);
    for (rp_cut_file kind = RP_CHARACTERS_FILE; kind < RP_CUT_FILES; kind++) {
        rp_add_text(arena, files, NULL, rp_cut_file_names[kind]);
    }
    if (cut->camera_path == NULL) {
        return generated;
    }
    rp_value *notes = rp_add_value(arena, generated, "sources", RP_VALUE_OBJECT);
    rp_add_text(arena, notes, "camera", cut->camera_path);
    rp_add_number(arena, notes, "camera_frames", cut->camera_frames);
    if (cut->own_frames != 0) {
        rp_add_number(arena, notes, "own_frames", cut->own_frames);
    }
    rp_add_copy(arena, rp_add_value(arena, generated, "tracks", RP_VALUE_LIST), NULL,
                rp_delivered_camera_track(&cut->camera, rp_exact_frame_rate(plan->rate),
                                          cut->frames, arena, plan->report));
    return generated;
}

// Its path within the game, or NULL.
static const char *find_in_game(const rp_build_plan *plan, const char *name) {
    const char *game = rp_cutscene_game(plan->transaction);
    const char *const forms[][2] = {{"", ""},
                                    {"art/", ""},
                                    {"art/models/", ""},
                                    {"models/", ""},
                                    {"art/models/", ".glb"},
                                    {"art/models/", ".gltf"},
                                    {"models/", ".glb"},
                                    {"models/", ".gltf"}};
    for (size_t index = 0; game != NULL && index < RP_COUNT_OF(forms); index++) {
        const char *path =
            rp_arena_format(plan->arena, "%s%s%s", forms[index][0], name, forms[index][1]);
        const char *on_disk = rp_path_join(plan->arena, game, path);
        if (access(on_disk, F_OK) == 0 && !rp_path_is_folder(on_disk)) {
            return path;
        }
    }
    return NULL;
}

// By its path in the folder, its path in the game, or its name alone. NULL if there is none.
static const char *find_model(rp_build_plan *plan, const char *name) {
    const rp_file file = {.path = name};
    bool is_gltf = rp_file_has_extension(&file, ".glb") || rp_file_has_extension(&file, ".gltf");
    if (is_gltf && rp_transaction_has(plan->transaction, name)) {
        return name;
    }
    const char *stem = rp_with_extension(plan->arena, rp_last_name(name), "");
    rp_delivery *delivery = rp_delivery_find(&plan->deliveries, stem);
    const char *in_game =
        delivery == NULL || strchr(name, '/') != NULL ? find_in_game(plan, name) : NULL;
    return in_game == NULL && delivery != NULL ? rp_delivery_take(&plan->deliveries, delivery)
                                               : in_game;
}

// A role that has no model is shown as its first motion's file has it.
static const char *model_of(rp_build_plan *plan, uint32_t asset) {
    const rp_value *named = plan->lists.assets[asset].cells[RP_COLUMN_MODEL];
    const char *name = named != NULL ? rp_with_forward_slashes(plan->arena, named->text)
                                     : plan->lists.assets[asset].name;
    const char *model = find_model(plan, name);
    bool is_found = model != NULL;
    for (uint32_t cut = 0; model == NULL && cut < plan->lists.cut_count; cut++) {
        model = plan->cuts[cut].motions[asset].path;
    }
    if (!is_found && named != NULL) {
        rp_report_warning(
            plan->report, named->place,
            "the model \"%s\" is neither in the cutscene's folder nor in the game's%s", name,
            model != NULL ? rp_arena_format(plan->arena, "; %s stands in", model) : "");
    }
    return model;
}

static void add_role(rp_build_plan *plan, rp_value *roles, uint32_t asset) {
    static const char *const keys[RP_ASSET_COLUMNS] = {[RP_COLUMN_PAWN] = "pawn",
                                                       [RP_COLUMN_FACE] = "face",
                                                       [RP_COLUMN_SECONDARY] = "secondary",
                                                       [RP_COLUMN_ROOT] = "root"};
    const rp_listed_asset *listed = &plan->lists.assets[asset];
    rp_value *role = rp_add_value(plan->arena, roles, listed->name, RP_VALUE_OBJECT);
    const char *model = model_of(plan, asset);
    if (model != NULL) {
        rp_add_text(plan->arena, role, "model", model);
    }
    for (rp_asset_column column = 0; column < RP_ASSET_COLUMNS; column++) {
        if (keys[column] != NULL && listed->cells[column] != NULL) {
            rp_add_text(plan->arena, role, keys[column],
                        rp_with_forward_slashes(plan->arena, listed->cells[column]->text));
        }
    }
}

static const rp_value *master_of(rp_build_plan *plan) {
    rp_arena *arena = plan->arena;
    rp_value *generated = rp_add_value(arena, NULL, NULL, RP_VALUE_OBJECT);
    rp_add_number(arena, generated, "rate", plan->rate);
    rp_value *roles = rp_add_value(arena, generated, "roles", RP_VALUE_OBJECT);
    for (uint32_t asset = 0; asset < plan->lists.asset_count; asset++) {
        add_role(plan, roles, asset);
    }
    rp_value *cuts = rp_add_value(arena, generated, "cuts", RP_VALUE_LIST);
    for (const rp_planned_cut *cut = plan->cuts; cut < plan->cuts + plan->lists.cut_count; cut++) {
        rp_value *entry = rp_add_value(arena, cuts, NULL, RP_VALUE_OBJECT);
        rp_add_text(arena, entry, "name", cut->name);
        rp_add_number(arena, entry, "first", cut->first_frame);
        rp_add_number(arena, entry, "frames", cut->frames);
    }
    rp_value *notes = rp_add_value(arena, generated, "sources", RP_VALUE_OBJECT);
    rp_add_text(arena, notes, "scene", plan->scene);
    if (plan->deliveries.conversions->count > 0) {
        rp_add_copy(arena, notes, "converted", plan->deliveries.conversions);
    }
    return generated;
}

// Anything but what a build writes, down to a comment.
static bool holds_work(rp_transaction *transaction, const char *path) {
    const rp_file *file = rp_transaction_read(transaction, path);
    if (file == NULL) {
        return false;
    }
    rp_report ignored = {0};
    const rp_value *root =
        rp_content_json(&(rp_content){.arena = &ignored.arena, .report = &ignored}, file);
    bool has_work = !rp_value_is(root, RP_VALUE_OBJECT) ||
                    strstr((const char *)file->bytes, "//") != NULL ||
                    strstr((const char *)file->bytes, "/*") != NULL;
    RP_EACH_VALUE (member, has_work ? NULL : root) {
        bool is_empty_tracks = strcmp(member->key, "tracks") == 0 && member->count == 0;
        bool is_generated =
            strcmp(member->key, "generated") == 0 &&
            rp_name_compare(rp_last_name(path), rp_cut_file_names[RP_EFFECTS_FILE]) != 0 &&
            rp_name_compare(rp_last_name(path), rp_cut_file_names[RP_LIGHTING_FILE]) != 0;
        has_work =
            has_work || !(is_empty_tracks || is_generated || strcmp(member->key, "version") == 0);
    }
    rp_report_release(&ignored);
    return has_work;
}

static void retire_cut(const rp_build_plan *plan, const char *folder) {
    const char *paths[RP_CUT_FILES];
    for (rp_cut_file kind = 0; kind < RP_CUT_FILES; kind++) {
        paths[kind] = rp_path_join(plan->arena, folder, rp_cut_file_names[kind]);
        if (holds_work(plan->transaction, paths[kind])) {
            rp_report_warning(
                plan->report, rp_transaction_place(plan->transaction, paths[kind]),
                "cut %s is no longer listed; its folder is kept for the work in this file",
                rp_last_name(folder));
            return;
        }
    }
    for (rp_cut_file kind = 0; kind < RP_CUT_FILES; kind++) {
        rp_transaction_remove(plan->transaction, paths[kind]);
    }
}

static void retire_unlisted_cuts(const rp_build_plan *plan) {
    rp_paths paths = {0};
    rp_transaction_list(plan->transaction, &paths);
    for (uint32_t index = 0; index < paths.count; index++) {
        const char *folder = rp_folder_of(plan->arena, paths.items[index]);
        if (strcmp(rp_last_name(paths.items[index]), rp_cut_file_names[RP_CUT_FILE]) != 0 ||
            strcmp(rp_folder_of(plan->arena, folder), "cuts") != 0) {
            continue;
        }
        uint32_t cut = rp_listed_cut_find(&plan->lists, rp_last_name(folder));
        if (cut == RP_NO_NAME || strcmp(plan->cuts[cut].name, rp_last_name(folder)) != 0) {
            retire_cut(plan, folder);
        }
    }
    rp_free((void *)paths.items);
}

void rp_plan_write(rp_build_plan *plan) {
    for (rp_planned_cut *cut = plan->cuts; cut < plan->cuts + plan->lists.cut_count; cut++) {
        write_generated(&cut->files[RP_CUT_FILE], cut_of(plan, cut));
        write_generated(&cut->files[RP_CHARACTERS_FILE], characters_of(plan, cut));
        write_generated(&cut->files[RP_EFFECTS_FILE], NULL);
        write_generated(&cut->files[RP_LIGHTING_FILE], NULL);
    }
    rp_plan_follow(plan);
    if (plan->report->error_count > 0) {
        return;
    }
    write_generated(&plan->master, master_of(plan));
    retire_unlisted_cuts(plan);
    rp_deliveries_drop_old_conversions(&plan->deliveries);
}
