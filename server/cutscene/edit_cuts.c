// Makes a scene, adds, moves and removes cuts, and sets and locks their lengths.
#include "cutscene/cut_list_edit.h"
#include "cutscene/edit.h"
#include "cutscene/retime.h"

#define USUAL_SECONDS 2.0

static uint32_t usual_frames(double rate) {
    return (uint32_t)round(USUAL_SECONDS * rate);
}

// The cut's own track is empty and the place is the master's, since a delivered camera overrides
// the master's tracks but not the cut's.
// Only a new scene's is turned to see faces: other cuts' cameras might inherit the turn.
static void add_stand_in_camera(rp_edit *edit, const char *cut, bool is_new_scene) {
    rp_arena *arena = &edit->transaction->arena;
    rp_document file;
    if (rp_edit_find_track(edit, &file, cut, RP_CUT_FILE, "camera", NULL) != NULL) {
        return;
    }
    rp_value *camera = rp_add_track(arena, NULL, "camera", NULL);
    rp_document_put_track(&file, camera, RP_WORDS(NULL));
    if (rp_document_open(&file, edit->transaction, RP_MASTER_FILE) &&
        rp_last_track(rp_value_member(file.root, "tracks"), "camera", NULL) == NULL) {
        rp_add_triple(arena, camera, "position", (const double[]){0, 1.2, is_new_scene ? 6 : -6});
        if (is_new_scene) {
            rp_add_triple(arena, camera, "towards", (const double[]){0, 1.2, 0});
        }
        rp_document_put_track(&file, camera, RP_WORDS(NULL));
    }
}

static void write_list(rp_transaction *transaction, const char *path, const char *text) {
    rp_transaction_write(transaction, path, text, strlen(text));
}

void rp_edit_create(rp_edit *edit, const char *cut, uint32_t frames, double rate,
                    const char *level) {
    rp_transaction *transaction = edit->transaction;
    const char *const taken[] = {rp_find_list(transaction, "assets"),
                                 rp_find_list(transaction, "cuts"), RP_MASTER_FILE};
    for (size_t index = 0; index < RP_COUNT_OF(taken); index++) {
        if (taken[index] != NULL && rp_transaction_has(transaction, taken[index])) {
            rp_report_error(
                transaction->report, rp_transaction_place(transaction, taken[index]),
                "there is a cutscene here already; \"riposte cutscene add-cut\" adds to it");
            return;
        }
    }
    if (!rp_check_new_name(transaction->report, rp_transaction_place(transaction, "cuts.csv"), cut,
                           "cut")) {
        return;
    }
    write_list(transaction, "assets.csv", "name,kind,model,pawn,face,secondary\n");
    write_list(transaction, "cuts.csv",
               rp_arena_format(&transaction->arena, "cut,frames,cast,fps\n%s,%u,,%g\n", cut,
                               frames != 0 ? frames : usual_frames(rate), rate));
    add_stand_in_camera(edit, cut, true);
    rp_document master;
    if (level != NULL && rp_document_open(&master, transaction, RP_MASTER_FILE)) {
        rp_document_set(&master, master.root, "level",
                        rp_add_text(&transaction->arena, NULL, NULL, level));
    }
}

static bool check_tail(rp_edit *edit, const rp_edited_cut *cut, uint32_t tail_frames,
                       uint32_t frames) {
    if (tail_frames >= frames) {
        rp_report_error(edit->report, cut->entry->place,
                        "the tail must be shorter than cut %s, which has %u frames", cut->name,
                        frames);
    }
    return tail_frames < frames;
}

void rp_edit_add_cut(rp_edit *edit, const rp_new_cut *cut) {
    const rp_shot_lists *lists = &edit->lists;
    const char *named = cut->before != NULL ? cut->before : cut->after;
    rp_edited_cut near =
        rp_edit_find_cut(edit, named != NULL ? named : lists->cuts[lists->cut_count - 1].name);
    if (near.name != NULL && cut->before != NULL && near.index > 0) {
        near = rp_edit_find_cut(edit, lists->cuts[near.index - 1].name);
    }
    if (near.name == NULL || !rp_edit_check_new_cut(edit, cut->name, RP_NO_NAME) ||
        !check_tail(edit, &near, cut->tail_frames, near.frames)) {
        return;
    }
    bool is_first = cut->before != NULL && rp_listed_cut_find(lists, cut->before) == 0;
    uint32_t camera_frames =
        rp_edit_camera_frames(edit, rp_edit_scene(edit, near.index), cut->name);
    uint32_t frames = cut->frames != 0 ? cut->frames : camera_frames;
    frames = frames != 0 ? frames : usual_frames(rp_edit_rate(edit));
    rp_cut_list_insert(edit->transaction, lists, is_first ? 0 : near.index + 1, cut->name, frames,
                       near.frames);
    rp_cutscene_retime(
        edit->transaction,
        &(rp_retiming){.end_frame =
                           is_first ? 0 : near.first_frame + near.frames - cut->tail_frames,
                       .has_tail = cut->tail_frames > 0,
                       .change = (int32_t)frames,
                       .is_new_cut = true});
    if (camera_frames == 0) {
        add_stand_in_camera(edit, cut->name, false);
    }
    edit->options.resized_cut = cut->name;
    edit->options.resized_frames = frames;
}

void rp_edit_remove_cut(rp_edit *edit, const rp_edited_cut *cut) {
    if (edit->lists.cut_count == 1) {
        rp_report_error(edit->report, edit->lists.cuts->row->place,
                        "cut %s is the only one, and a cutscene needs one", cut->name);
    } else {
        rp_cut_list_remove(edit->transaction, &edit->lists, cut->index, cut->frames);
    }
}

void rp_edit_move_cut(rp_edit *edit, const rp_edited_cut *cut, const char *neighbour,
                      bool goes_before) {
    rp_edited_cut near = rp_edit_find_cut(edit, neighbour);
    uint32_t gap = near.index + !goes_before;
    uint32_t to = gap - (gap > cut->index);
    if (near.name != NULL && to != cut->index) {
        rp_edited_cut passed = rp_edit_find_cut(edit, edit->lists.cuts[to].name);
        rp_cut_list_move(edit->transaction, &edit->lists,
                         &(rp_cut_move){cut->index, to, cut->frames, passed.frames});
    }
}

void rp_edit_set_length(rp_edit *edit, const rp_edited_cut *cut, const rp_new_length *length) {
    if (!check_tail(edit, cut, length->tail_frames, rp_min_u32(cut->frames, length->frames))) {
        return;
    }
    rp_retiming retiming = {.end_frame = cut->frames,
                            .change = (int32_t)length->frames - (int32_t)cut->frames,
                            .pulls_in = length->pulls_in};
    for (rp_cut_file file = 0; retiming.change < 0 && file < RP_CUT_FILES; file++) {
        rp_cut_file_shorten(edit->transaction, rp_edit_cut_path(edit, cut->name, file), &retiming);
    }
    retiming.end_frame += cut->first_frame - length->tail_frames;
    retiming.has_tail = length->tail_frames > 0;
    rp_cutscene_retime(edit->transaction, &retiming);
    rp_cut_list_resize(edit->transaction, &edit->lists, cut->index, length->frames, cut->frames);
    edit->options.resized_cut = cut->name;
    edit->options.resized_frames = length->frames;
}

void rp_edit_lock(rp_edit *edit, char *const *names, uint32_t count, bool is_locked) {
    for (uint32_t index = 0; index < (count > 0 ? count : edit->lists.cut_count); index++) {
        rp_edited_cut cut =
            rp_edit_find_cut(edit, count > 0 ? names[index] : edit->lists.cuts[index].name);
        rp_document file;
        if (cut.name == NULL || !rp_document_open(&file, edit->transaction,
                                                  rp_edit_cut_path(edit, cut.name, RP_CUT_FILE))) {
            continue;
        }
        const rp_value *generated =
            rp_expect_object(edit->report, rp_expect_member(edit->report, file.root, "generated"));
        if (generated != NULL) {
            rp_document_set(&file, generated, "locked",
                            rp_add_flag(edit->arena, NULL, NULL, is_locked));
        }
    }
}
