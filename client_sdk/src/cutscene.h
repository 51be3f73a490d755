// A cutscene among a frontend's art, and what it holds from one evaluation to the next.
#ifndef RP_SDK_CUTSCENE_H
#define RP_SDK_CUTSCENE_H

#include "anim/solver_math.h"
#include "cutscene/cutscene.h"
#include "secondary/wearer.h"
#include "src/art_model.h"
#include "src/face.h"

enum { RP_LOADED_CUTS = 4, RP_MAX_CUTSCENE_MORPHS = 4096 };

// A motion, fitted to a role's model.
typedef struct {
    const rp_art_model *source; // NULL if there is none
    const rp_keys *keys;        // or NULL
    int32_t clip;
    uint16_t root;
    const uint32_t *morphs; // by the model's: the source's that moves it, or RP_NO_NAME
    float *weights;         // scratch, for the source's
} rp_fitted_motion;

// A role in one cut.
typedef struct {
    const rp_cutscene_track *tracks[RP_TRACK_MATERIAL]; // the first of each kind, or NULL
    rp_fitted_motion motion;
} rp_cut_part;

typedef struct {
    rp_arena arena;
    const rp_screenplay_cut *cut; // NULL while it holds none
    rp_cut_part *parts;           // by role
    uint64_t used_at;
} rp_loaded_cut;

typedef struct {
    const rp_face_description *description;
    const uint32_t *morphs; // by the model's: the description's, or RP_NO_NAME
    rp_face_part head;
    rp_face_part parts[RP_FACE_PARTS];
    rp_vec3 eye_place; // in the model's space at rest
    bool is_given;     // by a file, or by having lines
} rp_role_face;

// Who plays a role. Without a model it has no lists.
typedef struct {
    const rp_screenplay_role *role;
    const rp_opened_model *opened; // or NULL
    const rp_matrix *rest;         // of each bone, in the model's space
    rp_role_face face;
    rp_wearer *wearer; // or NULL

    bool is_placed; // the next four are of this evaluation
    rp_pose *pose;
    rp_matrix *matrices;
    rp_matrix placement;
    rp_matrix feet;

    bool was_worn; // in the last evaluation, which had it at `worn_place`
    rp_vec3 worn_place;
    rp_matrix4 *bones;
    rp_matrix4 *skinning;
    float *weights;
} rp_performer;

struct rp_opened_cutscene {
    rp_cutscene shown; // first, so that its address is this one's
    rp_opened_cutscene *next;
    rp_inner_art *art;
    uint32_t edition;                // of the art
    const rp_screenplay *screenplay; // NULL if its files have a mistake
    rp_performer *performers;
    rp_loaded_cut loaded[RP_LOADED_CUTS];
    uint64_t use_count;

    uint64_t evaluation_count;
    double last_seconds;
    uint32_t last_cut;
    uint64_t *listed_at; // by span: the count of the last evaluation that listed it

    rp_cutscene_pose *poses;
    rp_cutscene_parameter *parameters;
    rp_cutscene_light *lights;
    rp_cutscene_span *spans;
};

// One evaluation. Frames count from the start of the whole cutscene.
typedef struct {
    rp_opened_cutscene *cutscene;
    const rp_loaded_cut *loaded;
    rp_languages languages;
    rp_matrix origin;
    double frame;
    double held_frame; // at most the last of the cut
    float passed_seconds;
    rp_cutscene_frame *shown;
} rp_cutscene_moment;

// cutscene_opening.c

// The model, which may be NULL; or NULL after an error, if it has too many morphs to match by name.
const rp_art_model *rp_cutscene_accept(rp_report *report, const rp_art_model *model,
                                       rp_place place);

// The first of exactly this name, or RP_NO_BONE.
uint16_t rp_performer_bone(const rp_performer *performer, const char *name);

// The same, with a warning at that place if it has a model, and that lacks the bone.
uint16_t rp_performer_need_bone(rp_report *report, const rp_performer *performer, const char *name,
                                rp_place place);

// cutscene_loading.c. It takes the place of the cut that has been unused for longest.
const rp_loaded_cut *rp_cutscene_loaded(rp_opened_cutscene *cutscene, uint32_t cut);

// cutscene_places.c

// From the space that a track's place is in to the world.
rp_matrix rp_moment_carrier(const rp_cutscene_moment *moment, const rp_cutscene_track *track);

// Where a track has its thing in the world, facing +z, at a scale of 1. The track may be NULL.
rp_matrix rp_moment_place(const rp_cutscene_moment *moment, const rp_cutscene_track *track);

// With its pose, matrices, placement and feet, as its motion and its transform have them.
rp_performer *rp_moment_performer(const rp_cutscene_moment *moment, uint32_t role);

float rp_moment_motion_seconds(const rp_cutscene_moment *moment, const rp_cut_part *part);

// cutscene_roles.c
rp_cutscene_pose rp_moment_pose(const rp_cutscene_moment *moment, uint32_t role);

// cutscene_faces.c

void rp_performer_bind_face(rp_inner_art *art, rp_performer *performer);

// Turns the head, the eyes and the jaw in its pose, and adds to its weights.
void rp_moment_face(const rp_cutscene_moment *moment, uint32_t role);

// Reads the files of the lines that faces in this cut will need.
void rp_cut_read_lines(rp_opened_cutscene *cutscene, const rp_screenplay_cut *cut,
                       const rp_languages *languages);

// Its texts are empty if the track names no line.
rp_line_art rp_track_line_art(rp_inner_art *art, const rp_cutscene_track *track,
                              const rp_languages *languages);

// cutscene_picture.c. These fill in their parts of the frame that is shown.
void rp_moment_show_picture(const rp_cutscene_moment *moment);
void rp_moment_show_spans(const rp_cutscene_moment *moment);

static inline float rp_moment_number(const rp_cutscene_moment *moment,
                                     const rp_cutscene_track *track, rp_setting_key key) {
    return rp_track_number(track, key, moment->held_frame);
}

static inline rp_vec3 rp_moment_vector(const rp_cutscene_moment *moment,
                                       const rp_cutscene_track *track, rp_setting_key key) {
    rp_curve_value value = rp_track_at(track, key, moment->held_frame);
    return (rp_vec3){value.parts[0], value.parts[1], value.parts[2]};
}

#endif
