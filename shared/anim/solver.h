// Moving a pose's bones in actor space, whatever their own axes, inverse kinematics, and the
// constraints of the position-based pass.
#ifndef RP_ANIM_SOLVER_H
#define RP_ANIM_SOLVER_H

#include "anim/rig.h"
#include "anim/solver_math.h"

enum { RP_MAX_CHAIN = 32 };

// With bones numbered depth first, a bone is `first` and its descendants follow it up to `end`.
typedef struct {
    uint16_t first;
    uint16_t end;
} rp_subtree;

const rp_subtree *rp_subtrees_of(rp_arena *arena, const rp_skeleton *skeleton);

static inline bool rp_is_above(const rp_subtree *subtrees, uint16_t ancestor, uint16_t bone) {
    uint16_t rank = subtrees[bone].first;
    return rank > subtrees[ancestor].first && rank < subtrees[ancestor].end;
}

// A pose whose matrices are computed only when they are asked for and have changed.
typedef struct {
    const rp_rig *rig;
    const rp_subtree *subtrees;
    rp_pose *pose;
    rp_matrix *matrices;
    bool has_moved;
    bool is_stale[RP_MAX_BONES]; // depth first
} rp_puppet;

// Goes on from the four pointers, and says whether the matrices are true to the pose.
void rp_puppet_begin(rp_puppet *puppet, bool has_matrices);

// Leaves every matrix true to the pose.
void rp_puppet_finish(rp_puppet *puppet);

// RP_NO_BONE gives the rig's placement.
const rp_matrix *rp_puppet_matrix(rp_puppet *puppet, uint16_t bone);

static inline rp_vec3 rp_puppet_place(rp_puppet *puppet, uint16_t bone) {
    return rp_puppet_matrix(puppet, bone)->origin;
}

rp_quat rp_puppet_rotation(rp_puppet *puppet, uint16_t bone);

// Descendants go along. Moving them before their ancestors saves computing matrices.
void rp_puppet_turn(rp_puppet *puppet, uint16_t bone, rp_quat rotation);
void rp_puppet_shift(rp_puppet *puppet, uint16_t bone, rp_vec3 offset);

// The rotation that takes a bone from how it is turned now to `rotation`.
rp_quat rp_puppet_turn_to(rp_puppet *puppet, uint16_t bone, rp_quat rotation);

typedef struct {
    uint16_t upper;
    uint16_t lower;
    uint16_t end;
    rp_vec3 bend; // where a straight limb's middle joint goes, in the upper bone's frame
} rp_limb;

// How a limb reaches for a target.
typedef struct {
    rp_quat upper_turn;
    rp_quat lower_turn; // with the upper bone's
    rp_vec3 middle;
    rp_vec3 end;
} rp_limb_reach;

rp_limb_reach rp_limb_solve(rp_puppet *puppet, const rp_limb *limb, rp_vec3 target);

// The end bone turns by `end_turn` alone.
void rp_limb_move(rp_puppet *puppet, const rp_limb *limb, rp_vec3 target, rp_quat end_turn);

float rp_limb_length(rp_puppet *puppet, const rp_limb *limb);

// Each bone is the parent of the next.
typedef struct {
    uint16_t bones[RP_MAX_CHAIN];
    uint32_t count;
    rp_vec3 bend; // where a straight chain bows to, in the first bone's frame
} rp_chain;

// Turns each bone `weight` of the way to its direction, and returns how the last has turned.
rp_quat rp_chain_point(rp_puppet *puppet, const rp_chain *chain, const rp_vec3 *directions,
                       float weight);

// By FABRIK. The last bone turns by `end_turn` alone.
void rp_chain_move(rp_puppet *puppet, const rp_chain *chain, rp_vec3 target, rp_quat end_turn);

// Moves two points to that distance apart, each in proportion to its give.
void rp_keep_apart(rp_vec3 *first, float first_give, rp_vec3 *second, float second_give,
                   float distance);

// A point of the constraint pass that can also turn, as easily about one axis as about another.
typedef struct {
    rp_vec3 place;
    rp_quat rotation;
    float give;      // one over its mass
    float turn_give; // one over its moment of inertia
} rp_solver_body;

// An `arm` goes from a body's place to a point of it, in the same space as that place.

// How far a push of 1 at an arm's end moves that point along the push.
static inline float rp_solver_body_give(const rp_solver_body *body, rp_vec3 arm,
                                        rp_vec3 direction) {
    rp_vec3 lever = rp_vec3_cross(arm, direction);
    return body->give + body->turn_give * rp_vec3_dot(lever, lever);
}

// By a rotation vector, which is taken for small.
void rp_solver_body_turn(rp_solver_body *body, rp_vec3 turn);
void rp_solver_body_push(rp_solver_body *body, rp_vec3 arm, rp_vec3 push);

// Each of these shares a correction between two bodies, so that it changes neither's momentum but
// by what the other loses. `softness` is a give that belongs to neither: with 0 all is corrected.

// Moves the second's point by `shift`, as seen from the first's.
void rp_shift_between(rp_solver_body *first, rp_vec3 first_arm, rp_solver_body *second,
                      rp_vec3 second_arm, rp_vec3 shift, float softness);

// Turns the second by a rotation vector, as seen from the first.
void rp_turn_between(rp_solver_body *first, rp_solver_body *second, rp_vec3 turn, float softness);

// The rotation vector that rp_solver_body_turn takes for that rotation, to first order.
static inline rp_vec3 rp_small_turn(rp_quat rotation) {
    return rp_vec3_scale((rp_vec3){rotation.x, rotation.y, rotation.z}, rotation.w < 0 ? -2 : 2);
}

#endif
