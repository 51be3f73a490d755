// What the files of ragdoll/limbs.h share. Places are from `origin`, which follows the hips, so
// that a step's small moves are not rounded away far out in a level.
#ifndef RP_RAGDOLL_LIMBS_PARTS_H
#define RP_RAGDOLL_LIMBS_PARTS_H

#include "ragdoll/limbs.h"

enum {
    RP_LIMP_HANDS = 2,
    RP_MAX_LIMB_PAIRS = RP_MAX_RAGDOLL_BODIES * (RP_MAX_RAGDOLL_BODIES - 1) / 2
};

// A hinge is a joint that twists about its axis and does not swing.
typedef struct {
    rp_quat middle; // of its range
    rp_vec3 axis;
    float twist_sine; // each of these is of half the limit
    float swing_sine;
    float swing_cosine;
} rp_joint_range;

// The vectors of its shape are from its centre, with the rig at rest.
typedef struct {
    rp_solver_body rigid;
    rp_solver_body before; // the present step
    rp_vec3 velocity;
    rp_vec3 spin;

    uint16_t parent;
    rp_vec3 from;
    rp_vec3 to;
    rp_vec3 socket; // where `from` is held, from the parent's centre
    float radius;
    float reach;           // from its centre
    uint32_t sphere_count; // along it, which stand for it against the level
    float load;            // the moment of inertia of it and all below it, about its joint

    rp_joint_range range;
    float slack;  // how far beyond its range it may still be
    rp_quat goal; // against its parent
    float effort; // with which it turns to that, from 0 to 1
} rp_limp_part;

typedef struct {
    uint16_t part;     // RP_NONE if the rig lacks this hand
    uint16_t shoulder; // the arm's first part
    rp_vec3 palm;
    float arm_length;
    float arm_mass;
} rp_limp_hand;

typedef struct {
    uint8_t first;
    uint8_t second;
    float distance; // that their axes keep
} rp_limb_pair;

struct rp_limp_body {
    const rp_ragdoll_model *model;
    rp_limp_part parts[RP_MAX_RAGDOLL_BODIES];
    uint32_t part_count;
    rp_limp_hand hands[RP_LIMP_HANDS];
    rp_limb_pair pairs[RP_MAX_LIMB_PAIRS];
    uint32_t pair_count;
    float reach; // from the hips, however it lies

    rp_vec3 origin;
    rp_placing hips; // as they were last driven
    rp_vec3 hips_velocity;
    rp_quat stepped_turn; // the drive's rotation at the last step
    float owed_seconds;   // less than a step, which has passed but is not yet simulated
    float alertness;      // from 0 to 1, over the first moments of a fall

    rp_placing still_hips; // where they have been for `still_seconds`
    float still_seconds;
    float calm_seconds; // for which no limb has moved to speak of
    bool is_resting;
    float watch_seconds; // since the level around it was compared with `bed`
    uint32_t bed;
};

typedef struct {
    rp_facet items[RP_MAX_LIMB_FACETS];
    float gaps[RP_MAX_LIMB_FACETS];
    uint32_t count;
} rp_limb_facets;

// What the parts may touch within the next few steps.
typedef struct {
    rp_limb_facets facets[RP_MAX_RAGDOLL_BODIES];
    rp_limb_pair pairs[RP_MAX_LIMB_PAIRS];
    uint32_t pair_count;
} rp_limb_survey;

static inline rp_vec3 rp_part_arm(const rp_limp_part *part, rp_vec3 at_rest) {
    return rp_quat_rotate(part->rigid.rotation, at_rest);
}

static inline rp_vec3 rp_part_point(const rp_limp_part *part, rp_vec3 at_rest) {
    return rp_vec3_add(part->rigid.place, rp_part_arm(part, at_rest));
}

// limbs_joints.c
rp_joint_range rp_joint_range_of(const rp_ragdoll_body *body);

// The rotation vector, in the world, that would bring a part within its range.
rp_vec3 rp_joint_excess(const rp_limp_body *limp, const rp_limp_part *part);
void rp_limp_keep_joints(rp_limp_body *limp);

// Whether no joint has come further apart than that.
bool rp_limp_is_joined(const rp_limp_body *limp, float metres);

// How far the whole body must move for its parts to be where they are with their joints closed.
rp_vec3 rp_limp_strain(const rp_limp_body *limp);

// Puts each part where its joint is, as it will be shown.
void rp_limp_close_joints(rp_limp_body *limp);

// limbs_muscles.c
void rp_limp_find_hands(rp_limp_body *limp, const rp_rig *rig);
void rp_limp_set_goals(rp_limp_body *limp, const rp_limp_drive *drive);
void rp_limp_damp_joints(rp_limp_body *limp, float seconds);
void rp_limp_pull(rp_limp_body *limp, const rp_limp_drive *drive, float seconds);

// limbs_level.c
void rp_limp_survey_level(const rp_limp_body *limp, const rp_level *level, float margin,
                          rp_limb_survey *survey);
void rp_limp_keep_out(rp_limp_body *limp, const rp_limb_survey *survey, float friction,
                      float seconds);

// A hash of the triangles within its reach.
uint32_t rp_limp_bed(const rp_limp_body *limp, const rp_level *level);

// limbs_pairs.c

// While the parts are as the rig is at rest.
void rp_limp_find_pairs(rp_limp_body *limp);
void rp_limp_survey_pairs(const rp_limp_body *limp, float margin, rp_limb_survey *survey);
void rp_limp_keep_apart(rp_limp_body *limp, const rp_limb_survey *survey, float seconds);

// How much of an overlap to undo in a step: what the step has added to it, and a little more. So
// an overlap that was there from the start throws nothing away.
static inline float rp_overlap_undone(float depth, float added, float seconds) {
    const float parting_speed = 1;
    return rp_min(depth, rp_max(added, 0) + parting_speed * seconds);
}

// How far a point of a part has moved in the present step.
static inline rp_vec3 rp_part_travel(const rp_limp_part *part, rp_vec3 arm) {
    rp_vec3 turn = rp_small_turn(
        rp_quat_multiply(part->rigid.rotation, rp_quat_inverse(part->before.rotation)));
    return rp_vec3_add(rp_vec3_subtract(part->rigid.place, part->before.place),
                       rp_vec3_cross(turn, arm));
}

#endif
