// The editing commands. Each stages its changes and then builds, so that the folder ends up as a
// build leaves it. Mistakes go to the transaction's report. See docs/cutscene-editing.md.
#ifndef RP_CUTSCENE_EDIT_H
#define RP_CUTSCENE_EDIT_H

#include "cutscene/plan.h"

// Set the first two, and open it. Only a scene that is being created is not opened.
typedef struct {
    rp_transaction *transaction;
    rp_build_options options;
    rp_arena *arena;
    rp_report *report;
    rp_shot_lists lists; // these two are as they were before the edit
    rp_document master;
} rp_edit;

// A cut as the list and the last build have it.
typedef struct {
    const char *name; // NULL after reporting that there is no such cut
    uint32_t index;   // in the lists
    uint32_t first_frame;
    uint32_t frames;
    const rp_value *entry; // in the master
} rp_edited_cut;

bool rp_edit_open(rp_edit *edit);

// Does nothing after a mistake.
void rp_edit_build(rp_edit *edit);

rp_edited_cut rp_edit_find_cut(rp_edit *edit, const char *name);

// Its index among the assets, or RP_NO_NAME after reporting that there is none.
uint32_t rp_edit_find_role(rp_edit *edit, const char *name);

bool rp_edit_is_camera(const rp_edit *edit, const char *name);

// As the last build had it.
double rp_edit_rate(const rp_edit *edit);

// Whether a list would read this name back as it is. If not, it is reported.
bool rp_check_new_name(rp_report *report, rp_place place, const char *name, const char *noun);

// Whether a cut, other than the one of index `except`, may take this name. If not, it is reported.
bool rp_edit_check_new_cut(rp_edit *edit, const char *name, uint32_t except);

const char *rp_edit_cut_path(rp_edit *edit, const char *cut, rp_cut_file file);

// The scene, as it stands in the names of a cut's motions.
const char *rp_edit_scene(const rp_edit *edit, uint32_t cut);

// Opens the file of a cut that has the last of people's tracks of a kind and a target, which may be
// NULL, and gives that track. If there is none, the file is `usual`.
const rp_value *rp_edit_find_track(rp_edit *edit, rp_document *file, const char *cut,
                                   rp_cut_file usual, const char *kind, const char *target);

// Time: edit_cuts.c.

typedef struct {
    const char *name;
    uint32_t frames;   // 0: its camera's, or two seconds
    const char *after; // these two are cuts; with neither, it comes last
    const char *before;
    uint32_t tail_frames; // as for a length, of the cut that it follows
} rp_new_cut;

typedef struct {
    uint32_t frames;
    uint32_t tail_frames; // what the master has in so many last frames moves with the cut's end
    bool pulls_in;
} rp_new_length;

// `frames` may be 0, and `level` NULL.
void rp_edit_create(rp_edit *edit, const char *cut, uint32_t frames, double rate,
                    const char *level);
void rp_edit_add_cut(rp_edit *edit, const rp_new_cut *cut);
void rp_edit_remove_cut(rp_edit *edit, const rp_edited_cut *cut);
void rp_edit_move_cut(rp_edit *edit, const rp_edited_cut *cut, const char *neighbour,
                      bool goes_before);
void rp_edit_set_length(rp_edit *edit, const rp_edited_cut *cut, const rp_new_length *length);

// Every cut if there are no names.
void rp_edit_lock(rp_edit *edit, char *const *names, uint32_t count, bool is_locked);

// edit_rename.c.
void rp_edit_rename(rp_edit *edit, const rp_edited_cut *cut, const char *name);

// Roles: edit_roles.c.

typedef struct {
    const double *position; // these two are three numbers, or NULL
    const double *towards;
    const double *yaw; // or NULL
} rp_placing;

typedef struct {
    const char *file;
    const char *clip;           // or NULL
    const double *source_first; // NULL for the frame of its first key
    double speed;
    bool loops;
} rp_chosen_animation;

// A cell that is NULL is left as it is. It changes a role that is listed already only if told to.
void rp_edit_add_role(rp_edit *edit, const char *const cells[RP_ASSET_COLUMNS], bool may_exist);
void rp_edit_place(rp_edit *edit, const rp_edited_cut *cut, const char *role,
                   const rp_placing *placing);

// People's tracks that name it are errors, unless it `takes_tracks`.
void rp_edit_remove_role(rp_edit *edit, const char *role, bool takes_tracks);

// Without a file, it takes people's animation of that role away.
void rp_edit_set_animation(rp_edit *edit, const rp_edited_cut *cut, const char *role,
                           const rp_chosen_animation *animation);

// Deliveries: edit_deliveries.c.

typedef struct {
    const char *role; // or the camera
    const char *file; // NULL to read what has been delivered again
    bool accepts_length;
    rp_new_length length; // but for its frames
} rp_reimport;

void rp_edit_reimport(rp_edit *edit, const rp_edited_cut *cut, const rp_reimport *reimport);

// The length of the camera that has been delivered for a cut, or 0.
uint32_t rp_edit_camera_frames(rp_edit *edit, const char *scene, const char *cut);

#endif
