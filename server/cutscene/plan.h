// What one build has found out, from which it writes its files. All is in the transaction's arena.
#ifndef RP_CUTSCENE_PLAN_H
#define RP_CUTSCENE_PLAN_H

#include "cutscene/build.h"
#include "cutscene/cutscene.h"
#include "cutscene/delivered_camera.h"
#include "cutscene/lists.h"
#include "cutscene/track_values.h"

// How far from a frame a key may be, and still be on it.
#define RP_FRAME_TOLERANCE 0.02

typedef enum {
    RP_CUT_FILE,
    RP_CHARACTERS_FILE,
    RP_EFFECTS_FILE,
    RP_LIGHTING_FILE,
    RP_CUT_FILES
} rp_cut_file;

extern const char *const rp_cut_file_names[RP_CUT_FILES];

typedef struct {
    const char *path; // as glTF; NULL if the role has none in this cut
    rp_motion_summary keys;
} rp_planned_motion;

typedef struct {
    const rp_listed_cut *listed;
    const char *name; // as the master has it
    rp_document files[RP_CUT_FILES];
    rp_planned_motion *motions; // for each asset
    const char *camera_path;    // as it was delivered; NULL if there is none that can be read
    rp_delivered_camera camera;
    uint32_t camera_frames; // 0 without keys
    uint32_t own_frames;    // that a command has set, or 0
    uint32_t frames;        // 0 after an error
    uint32_t first_frame;
} rp_planned_cut;

typedef struct {
    rp_transaction *transaction;
    rp_arena *arena;
    rp_report *report;
    const rp_build_options *options;
    rp_document master;
    rp_shot_lists lists;
    rp_deliveries deliveries;
    const char *scene;
    double rate;
    rp_planned_cut *cuts; // as in the lists
} rp_build_plan;

// Members of a built file as it stands, or NULL.
const rp_value *rp_generated(const rp_document *file, const char *key);
const rp_value *rp_build_note(const rp_document *file, const char *key);

// The steps, in order. The first two fill in the cuts; the last is only for a plan without errors.
void rp_plan_gather(rp_build_plan *plan);
void rp_plan_time(rp_build_plan *plan);
void rp_plan_write(rp_build_plan *plan);

// Part of the second.
double rp_plan_rate(const rp_build_plan *plan);

// Part of the last: moves what people have placed in master frames along with its cut.
void rp_plan_follow(rp_build_plan *plan);

// The frame of the delivered files at which a role's motion is at the cut's frame 0.
double rp_motion_source_first(const rp_build_plan *plan, const rp_planned_cut *cut,
                              const rp_planned_motion *motion);

// Of a time among the keys, whole if it is nearly so.
double rp_frame_at(const rp_build_plan *plan, double seconds);

#endif
