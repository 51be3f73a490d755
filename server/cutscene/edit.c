#include "cutscene/edit.h"

#include "cutscene/curve.h"

bool rp_edit_open(rp_edit *edit) {
    edit->arena = &edit->transaction->arena;
    edit->report = edit->transaction->report;
    return rp_shot_lists_read(&edit->lists, edit->transaction) &&
           rp_document_open(&edit->master, edit->transaction, RP_MASTER_FILE);
}

void rp_edit_build(rp_edit *edit) {
    if (edit->transaction->report->error_count == 0) {
        rp_cutscene_build(edit->transaction, &edit->options);
    }
}

static void report_unknown(rp_edit *edit, const rp_list *list, rp_names *names, const char *noun,
                           const char *name) {
    rp_names_resolve(names, name, noun, rp_transaction_place(edit->transaction, list->path),
                     edit->report);
    rp_names_release(names);
}

static uint32_t frames_of(const rp_value *entry, const char *key) {
    return (uint32_t)fmin(fmax(rp_member_number(entry, key), 0), RP_MAX_CUTSCENE_FRAMES);
}

rp_edited_cut rp_edit_find_cut(rp_edit *edit, const char *name) {
    const rp_shot_lists *lists = &edit->lists;
    uint32_t index = rp_listed_cut_find(lists, name);
    if (index == RP_NO_NAME) {
        rp_names names = {0};
        for (uint32_t cut = 0; cut < lists->cut_count; cut++) {
            rp_names_add(&names, lists->cuts[cut].name);
        }
        report_unknown(edit, &lists->cut_list, &names, "cut", name);
        return (rp_edited_cut){0};
    }
    RP_EACH_VALUE (entry, rp_generated(&edit->master, "cuts")) {
        const rp_value *built = rp_value_member(entry, "name");
        if (rp_value_is(built, RP_VALUE_TEXT) && rp_listed_cut_find(lists, built->text) == index) {
            return (rp_edited_cut){built->text, index, frames_of(entry, "first"),
                                   frames_of(entry, "frames"), entry};
        }
    }
    rp_report_error(edit->report, lists->cuts[index].row->place,
                    "cut %s has not been built yet; run \"riposte cutscene build\" first", name);
    return (rp_edited_cut){0};
}

uint32_t rp_edit_find_role(rp_edit *edit, const char *name) {
    const rp_shot_lists *lists = &edit->lists;
    uint32_t index = rp_listed_asset_find(lists, name);
    if (index == RP_NO_NAME && lists->asset_count == 0) {
        rp_report_error(edit->report,
                        rp_transaction_place(edit->transaction, lists->asset_list.path),
                        "unknown role \"%s\"; add it with \"riposte cutscene add-role\"", name);
    } else if (index == RP_NO_NAME) {
        rp_names names = {0};
        for (uint32_t asset = 0; asset < lists->asset_count; asset++) {
            rp_names_add(&names, lists->assets[asset].name);
        }
        report_unknown(edit, &lists->asset_list, &names, "role", name);
    }
    return index;
}

bool rp_edit_is_camera(const rp_edit *edit, const char *name) {
    const char *listed = edit->lists.camera_name;
    return rp_name_compare(name, "camera") == 0 || rp_name_compare(name, "cam") == 0 ||
           (listed != NULL && rp_name_compare(name, listed) == 0);
}

double rp_edit_rate(const rp_edit *edit) {
    return fmin(fmax(rp_member_number(rp_value_member(edit->master.root, "generated"), "rate"),
                     RP_LEAST_FRAME_RATE),
                RP_MOST_FRAME_RATE);
}

bool rp_check_new_name(rp_report *report, rp_place place, const char *name, const char *noun) {
    if (rp_is_total(name) || name[0] == ' ') {
        rp_report_error(report, place,
                        "\"%.80s\" cannot name a %s: a list would not read it as one", name, noun);
        return false;
    }
    return rp_check_cutscene_name(report, place, name, noun);
}

bool rp_edit_check_new_cut(rp_edit *edit, const char *name, uint32_t except) {
    rp_place list = rp_transaction_place(edit->transaction, edit->lists.cut_list.path);
    if (!rp_check_new_name(edit->report, list, name, "cut")) {
        return false;
    }
    uint32_t other = rp_listed_cut_find(&edit->lists, name);
    if (other != RP_NO_NAME && other != except) {
        rp_report_error(edit->report, edit->lists.cuts[other].row->place,
                        "there is a cut %s already", edit->lists.cuts[other].name);
        return false;
    }
    return true;
}

const char *rp_edit_cut_path(rp_edit *edit, const char *cut, rp_cut_file file) {
    return rp_arena_format(&edit->transaction->arena, "cuts/%s/%s", cut, rp_cut_file_names[file]);
}

const char *rp_edit_scene(const rp_edit *edit, uint32_t cut) {
    const rp_value *scene = edit->lists.cuts[cut].cells[RP_COLUMN_SCENE];
    scene = scene != NULL ? scene : rp_build_note(&edit->master, "scene");
    return rp_value_is(scene, RP_VALUE_TEXT) ? scene->text : rp_cutscene_name(edit->transaction);
}

const rp_value *rp_edit_find_track(rp_edit *edit, rp_document *file, const char *cut,
                                   rp_cut_file usual, const char *kind, const char *target) {
    for (rp_cut_file index = RP_CUT_FILES; index-- > 0;) {
        rp_document_open(file, edit->transaction, rp_edit_cut_path(edit, cut, index));
        const rp_value *track = rp_last_track(rp_value_member(file->root, "tracks"), kind, target);
        if (track != NULL) {
            return track;
        }
    }
    rp_document_open(file, edit->transaction, rp_edit_cut_path(edit, cut, usual));
    return NULL;
}
