// All that a client holds for posing. None of it exists until a frontend asks for a pose.
#ifndef RP_SDK_STAGECRAFT_H
#define RP_SDK_STAGECRAFT_H

#include "anim/inertia.h"
#include "anim/poser.h"
#include "anim/solver_math.h"
#include "ragdoll/limbs.h"
#include "secondary/wearer.h"
#include "secondary/wind.h"
#include "src/client.h"

// Scratch space for posing one actor of a rig at a time.
typedef struct {
    rp_poser *poser;
    rp_handover handover;
} rp_workbench;

// What the actors of one rig share.
typedef struct {
    rp_rig rig; // the game's, but for a control rig that has been reloaded
    uint32_t bench_count;
    rp_workbench benches[RP_MAX_POSING_THREADS]; // by task; the first is there from the start
    const rp_subtree *subtrees;
    rp_arena control_arena;
    uint32_t reloads;
} rp_troupe;

// All that a pure pose is made from.
typedef struct {
    rp_timeline timeline;
    double time;
    rp_stance stance;
    bool is_turned; // by an attitude, which the stance has been oriented to
} rp_pose_source;

// Where the matrices were shown.
typedef struct {
    rp_placing actor;
    rp_vec3 velocity;
    double at; // on the frontend's clock
} rp_last_frame;

typedef struct rp_collapse rp_collapse;
typedef struct rp_faces rp_faces;
typedef struct rp_actor_face rp_actor_face;

typedef struct {
    rp_actor_id id;
    rp_id pawn;
    rp_troupe *troupe;
    const rp_workbench *bench; // its troupe's, while it is being posed
    rp_arena arena;
    uint32_t frame; // the last that met it

    // The frontend's hints.
    float significance;
    bool has_gaze;
    rp_vec3 gaze;

    rp_pose *pose; // NULL until it is first posed
    rp_matrix *matrices;
    rp_transition_cache *cache;
    rp_pose_source last;
    rp_inertia correction;
    float correction_age_seconds;
    bool has_leapt; // its time has jumped ahead since `last`, as it became the player's own

    rp_arena memory_arena;
    rp_control_memory *memory;
    uint32_t reloads; // of its troupe, when the memory was made

    // Below the full rate it is posed ahead, and moves there from where it was. These times are on
    // the frontend's clock.
    rp_pose *origin;
    rp_pose *goal;
    double origin_at;
    double goal_at;
    bool is_ahead;
    uint32_t frames_put_off;

    rp_wearer *wearer; // NULL without an outfit
    rp_arena wearer_arena;
    bool is_cloth_off;
    double worn_time; // when the wearer last advanced, on the actor's clock; or infinity
    rp_vec3 worn_place;
    rp_follower worn_velocity;

    // Only if its rig has a ragdoll.
    rp_last_frame last_frame;
    rp_collapse *collapse; // NULL until it first falls

    rp_actor_face *face; // NULL until its rig has one
} rp_posed_actor;

typedef struct {
    rp_posed_actor *posed;
    rp_actor_info info;
    float metres; // from the camera, over its significance
    float urgency;
    double ahead_seconds;
} rp_due_actor;

typedef struct {
    const rp_outfit *outfit;
    uint16_t rig;
} rp_fitted_outfit;

struct rp_stagecraft {
    rp_arena arena;
    rp_troupe **troupes;    // by rig
    rp_posed_actor **slots; // the last is the player's own body, which is ahead of the others
    uint32_t slot_count;
    RP_LIST(rp_due_actor) due;
    RP_LIST(rp_due_actor) under_way; // to a pose that they already have
    uint32_t frame;
    double frame_at;
    double posing_seconds; // that one actor has lately added to a call

    rp_arena outfit_arena;
    RP_LIST(rp_fitted_outfit) outfits;
    uint32_t removed_outfits; // their ids go on from here
    rp_weather weather;

    rp_faces *faces; // NULL until they are loaded
    rp_arena face_arena;
};

// stagecraft.c: these four make what is not there yet.
rp_stagecraft *rp_stagecraft_of(rp_play *play);
rp_troupe *rp_troupe_of(rp_play *play, uint16_t rig);
void rp_troupe_equip(rp_stagecraft *stagecraft, rp_troupe *troupe, uint32_t bench_count);
rp_posed_actor *rp_posed_actor_of(rp_play *play, const rp_actor_info *info);

// NULL unless it has a pose.
const rp_posed_actor *rp_posed_actor_find(const rp_play *play, rp_actor_id actor);

// Forgets those that the present frame has not met.
void rp_stagecraft_sweep(rp_stagecraft *stagecraft);

// posing.c: `*posed` is NULL for an actor without a rig, on which a hint does nothing.
rp_result rp_find_hinted(rp_inner_client *client, rp_actor_id actor, rp_posed_actor **posed);

// posing_tasks.c: each troupe must have a workbench for each of the options' threads.
void rp_pose_together(const rp_play *play, const rp_posing_options *options,
                      const rp_due_actor *actors, uint32_t count);
void rp_interpolate_together(const rp_play *play, const rp_posing_options *options,
                             const rp_due_actor *actors, uint32_t count);

// posed_actor.c

// NULL if its rig has no control rig.
rp_control_memory *rp_posed_actor_memory(rp_posed_actor *posed);

// Drops the locks, springs and corrections of a pose that is no longer shown.
void rp_posed_actor_forget_show(rp_posed_actor *posed);

// Poses it for the present, or, unless it is the player's own, for that much later.
void rp_posed_actor_pose(const rp_play *play, rp_posed_actor *posed, const rp_actor_info *info,
                         double ahead_seconds);
void rp_posed_actor_interpolate(const rp_play *play, rp_posed_actor *posed,
                                const rp_actor_info *info);

// limb_posing.c

// Call it before a moment takes the place of `last`. Returns whether the actor is limp.
bool rp_collapse_begin(const rp_play *play, rp_posed_actor *posed, const rp_actor_info *info,
                       bool is_first);

// All but the hips' place. False, with the pose untouched, if it is as it was.
bool rp_collapse_pose_limp(const rp_play *play, rp_posed_actor *posed, const rp_actor_info *info,
                           rp_pose *pose);

// While it rises, the second blends the pose that it lay in with the present one.
bool rp_collapse_is_rising(const rp_posed_actor *posed);
void rp_collapse_rise(const rp_play *play, rp_posed_actor *posed, const rp_actor_info *info);

// Call it in every frame, posed or not. It puts a ragdoll's hips in their place.
void rp_collapse_end_frame(const rp_play *play, rp_posed_actor *posed, const rp_actor_info *info,
                           bool has_new_pose);

// False unless it is limp.
bool rp_collapse_push(rp_posed_actor *posed, rp_vec3 place, rp_vec3 impulse);

// corrections.c: call it before a moment takes the place of `last`. If the past has changed, it
// starts the offset that hides that. Returns the time on the new clock that the offset is aged to.
double rp_posed_actor_correct(const rp_play *play, rp_posed_actor *posed,
                              const rp_pose_source *moment);

#endif
