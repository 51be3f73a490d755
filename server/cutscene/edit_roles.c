// Adds and removes roles, and says where they stand and what they play.
#include "cutscene/cut_list_edit.h"
#include "cutscene/edit.h"
#include "cutscene/headings.h"
#include "cutscene/list_edit.h"
#include "cutscene/motion_files.h"

static const rp_value *last_row(const rp_list *list) {
    const rp_value *row = rp_list_top(list);
    while (row->next != NULL) {
        row = row->next;
    }
    return row;
}

static bool check_role(rp_edit *edit, const char *name, bool may_exist) {
    const rp_shot_lists *lists = &edit->lists;
    rp_place place = rp_transaction_place(edit->transaction, lists->asset_list.path);
    uint32_t asset = rp_listed_asset_find(lists, name);
    if (asset != RP_NO_NAME && !may_exist) {
        rp_report_error(edit->report, lists->assets[asset].cells[RP_COLUMN_NAME]->place,
                        "there is a role %s already; change it with --update",
                        lists->assets[asset].name);
        return false;
    }
    if (rp_edit_is_camera(edit, name)) {
        rp_report_error(edit->report, place, "\"%s\" names the camera, and so cannot name a role",
                        name);
        return false;
    }
    return asset != RP_NO_NAME || rp_check_new_name(edit->report, place, name, "role");
}

void rp_edit_add_role(rp_edit *edit, const char *const cells[RP_ASSET_COLUMNS], bool may_exist) {
    if (!check_role(edit, cells[RP_COLUMN_NAME], may_exist)) {
        return;
    }
    const rp_list *list = &edit->lists.asset_list;
    uint32_t asset = rp_listed_asset_find(&edit->lists, cells[RP_COLUMN_NAME]);
    const rp_value *row = asset != RP_NO_NAME ? edit->lists.assets[asset].row : NULL;
    rp_list_edit rows = {.transaction = edit->transaction,
                         .list = list,
                         .neighbour = row == NULL ? last_row(list) : NULL};
    for (rp_asset_column kind = row != NULL ? RP_COLUMN_KIND : RP_COLUMN_NAME;
         kind < RP_ASSET_COLUMNS; kind++) {
        const char *headings = rp_asset_headings[kind];
        const char *heading = rp_arena_copy(edit->arena, headings, strcspn(headings, "|"));
        if (cells[kind] != NULL) {
            rp_list_edit_set(&rows, row, rp_list_edit_column(&rows, list->columns[kind], heading),
                             cells[kind]);
        }
    }
    rp_list_edit_finish(&rows);
}

static bool names_role(const rp_value *track, const char *role) {
    bool targets_role = false;
    for (const char *const *kind = RP_WORDS("transform", "animation", "visibility", "morph",
                                            "cloth", "face", "vertices", "material");
         *kind != NULL; kind++) {
        targets_role = targets_role || rp_value_says(rp_value_member(track, "kind"), *kind);
    }
    return (targets_role && rp_value_says(rp_value_member(track, "target"), role)) ||
           (!targets_role && rp_value_says(rp_value_member(track, "role"), role)) ||
           rp_value_says(rp_value_member(rp_value_member(track, "do"), "role"), role);
}

static const rp_value *track_of_role(const rp_document *file, const rp_value *after,
                                     const char *role) {
    const rp_value *track =
        after != NULL ? after->next : rp_value_first(rp_value_member(file->root, "tracks"));
    while (track != NULL && !names_role(track, role)) {
        track = track->next;
    }
    return track;
}

static void remove_tracks(rp_edit *edit, const char *path, const char *role, bool takes_tracks) {
    rp_document file;
    rp_document_open(&file, edit->transaction, path);
    const rp_value *track = track_of_role(&file, NULL, role);
    for (; !takes_tracks && track != NULL; track = track_of_role(&file, track, role)) {
        rp_report_error(edit->report, track->place,
                        "this track needs %s; change it, or remove it too with --with-tracks",
                        role);
    }
    for (; track != NULL && edit->report->error_count == 0;
         track = track_of_role(&file, NULL, role)) {
        rp_document_remove(&file, track);
    }
}

void rp_edit_remove_role(rp_edit *edit, const char *role, bool takes_tracks) {
    const rp_shot_lists *lists = &edit->lists;
    uint32_t asset = rp_edit_find_role(edit, role);
    if (asset == RP_NO_NAME) {
        return;
    }
    const char *name = lists->assets[asset].name;
    for (uint32_t index = 0; index < lists->cut_count; index++) {
        rp_edited_cut cut = rp_edit_find_cut(edit, lists->cuts[index].name);
        for (rp_cut_file file = 0; cut.name != NULL && file < RP_CUT_FILES; file++) {
            remove_tracks(edit, rp_edit_cut_path(edit, cut.name, file), name, takes_tracks);
        }
    }
    remove_tracks(edit, RP_MASTER_FILE, name, takes_tracks);
    rp_cut_list_dismiss(edit->transaction, lists, asset);
    rp_list_edit_finish(&(rp_list_edit){.transaction = edit->transaction,
                                        .list = &lists->asset_list,
                                        .removed_row = lists->assets[asset].row});
}

static void warn_of_lost_curves(rp_edit *edit, const rp_value *old, const char *const *keys) {
    for (; *keys != NULL; keys++) {
        const rp_value *member = rp_value_member(old, *keys);
        if (rp_value_is(member, RP_VALUE_OBJECT)) {
            rp_report_warning(edit->report, member->place, "the curve of \"%s\" is replaced",
                              *keys);
        }
    }
}

static void put_place(rp_edit *edit, rp_document *file, const rp_value *old, rp_value *track,
                      const rp_placing *placing) {
    const char *const *turns = RP_WORDS("rotation", "angles", "towards");
    const char *const *dropped =
        placing->yaw != NULL || placing->towards != NULL ? turns : RP_WORDS(NULL);
    if (placing->position != NULL) {
        rp_add_triple(edit->arena, track, "position", placing->position);
        warn_of_lost_curves(edit, old, RP_WORDS("position"));
    }
    if (placing->yaw != NULL) {
        rp_add_triple(edit->arena, track, "angles", (const double[]){*placing->yaw, 0, 0});
    }
    if (placing->towards != NULL) {
        rp_add_triple(edit->arena, track, "towards", placing->towards);
    }
    warn_of_lost_curves(edit, old, dropped);
    rp_document_put_track(file, track, dropped);
}

static void warn_if_delivered(rp_edit *edit, const char *cut, const char *role) {
    rp_document file;
    rp_document_open(&file, edit->transaction, rp_edit_cut_path(edit, cut, RP_CHARACTERS_FILE));
    const rp_value *track = rp_last_track(rp_generated(&file, "tracks"), "animation", role);
    if (track != NULL) {
        rp_report_warning(edit->report, track->place,
                          "%s has this delivered motion, so it is the motion's origin that is "
                          "placed, and not its feet",
                          role);
    }
}

void rp_edit_place(rp_edit *edit, const rp_edited_cut *cut, const char *role,
                   const rp_placing *placing) {
    rp_document file;
    if (rp_edit_is_camera(edit, role)) {
        const rp_value *old =
            rp_edit_find_track(edit, &file, cut->name, RP_CUT_FILE, "camera", NULL);
        put_place(edit, &file, old, rp_add_track(edit->arena, NULL, "camera", NULL), placing);
        return;
    }
    uint32_t asset = rp_edit_find_role(edit, role);
    if (asset != RP_NO_NAME) {
        const char *name = edit->lists.assets[asset].name;
        const rp_value *old =
            rp_edit_find_track(edit, &file, cut->name, RP_CHARACTERS_FILE, "transform", name);
        put_place(edit, &file, old, rp_add_track(edit->arena, NULL, "transform", name), placing);
        warn_if_delivered(edit, cut->name, name);
        rp_cut_list_cast(edit->transaction, &edit->lists, cut->index, asset);
    }
}

static void clear_animation(rp_edit *edit, const rp_edited_cut *cut, const char *role) {
    rp_document file;
    const rp_value *track =
        rp_edit_find_track(edit, &file, cut->name, RP_CHARACTERS_FILE, "animation", role);
    if (track != NULL) {
        rp_document_remove(&file, track);
    } else {
        rp_report_error(edit->report, rp_transaction_place(edit->transaction, file.path),
                        "no animation has been set for %s in cut %s", role, cut->name);
    }
}

// What is not said would be taken from the delivered motion's track, or from the cut.
static const rp_value *animation_track(rp_edit *edit, const char *role, const char *motion,
                                       const rp_motion_summary *clip,
                                       const rp_chosen_animation *animation) {
    double first_key = rp_round_to(clip->first_seconds * rp_edit_rate(edit), 2);
    rp_value *track = rp_add_track(edit->arena, NULL, "animation", role);
    rp_add_text(edit->arena, track, "motion", motion);
    rp_add_text(edit->arena, track, "clip", clip->clip);
    rp_add_number(edit->arena, track, "source_first",
                  animation->source_first != NULL ? *animation->source_first : first_key);
    if (animation->speed != 1) {
        rp_add_number(edit->arena, track, "speed", animation->speed);
    }
    if (animation->loops && first_key > 1) {
        rp_report_warning(edit->report, (rp_place){animation->file, 1, 1},
                          "a loop goes back to frame 0, and this clip stands still until frame %g",
                          first_key);
    }
    if (animation->loops) {
        rp_add_flag(edit->arena, track, "loop", true);
    }
    return track;
}

void rp_edit_set_animation(rp_edit *edit, const rp_edited_cut *cut, const char *role,
                           const rp_chosen_animation *animation) {
    uint32_t asset = rp_edit_find_role(edit, role);
    if (asset == RP_NO_NAME) {
        return;
    }
    const char *name = edit->lists.assets[asset].name;
    if (animation->file == NULL) {
        clear_animation(edit, cut, name);
        return;
    }
    rp_motion_summary clip = {.clip = animation->clip};
    const char *motion = rp_motion_adopt(edit->transaction, animation->file, &clip);
    if (motion != NULL) {
        rp_document file;
        rp_edit_find_track(edit, &file, cut->name, RP_CHARACTERS_FILE, "animation", name);
        rp_document_put_track(&file, animation_track(edit, name, motion, &clip, animation),
                              RP_WORDS("speed", "loop", "muted"));
        rp_cut_list_cast(edit->transaction, &edit->lists, cut->index, asset);
    }
}
