// One body in an outfit: it takes a pose of the rig, and gives the matrices of all the outfit's
// bones. It needs no client, and allocates only when it is created.
#ifndef RP_SECONDARY_WEARER_H
#define RP_SECONDARY_WEARER_H

#include "secondary/swing.h"

typedef struct {
    const rp_outfit *outfit;
    rp_bone_work *works; // the outfit's, but for the bones that have been turned
    uint16_t *derived;   // those of that kind, parents first
    uint32_t derived_count;
    bool *is_turned;
    rp_matrix *matrices; // of each bone that is not idle, in actor space
    rp_matrix *bases;    // of each bone within its parent, before helpers
    rp_matrix *locals;   // the same, after them
    float *twists;       // by helper: its source's angle, which may be beyond half a turn
    rp_swing *swing;
    bool has_cloth; // whether physics is switched on; a change fades
    float weight;   // how far it has faded in
} rp_wearer;

// It is at rest, with its cloth on.
rp_wearer *rp_wearer_create(rp_arena *arena, const rp_outfit *outfit);

// Forgets all motion, so that the next frame starts from its pose.
void rp_wearer_reset(rp_wearer *wearer);

// Turns a bone that the rig lacks from its rest, in its own frame, for the frames that follow.
void rp_wearer_turn(rp_wearer *wearer, uint16_t bone, rp_quat turn);

// Moves on to a pose of the rig, whose `matrices` are in actor space.
void rp_wearer_advance(rp_wearer *wearer, const rp_pose *pose, const rp_matrix *matrices,
                       const rp_swing_frame *frame);

// Follows a pose with no physics. The cloth lies as it did that far, from 0 to 1, through the last
// advance.
void rp_wearer_hold(rp_wearer *wearer, const rp_pose *pose, const rp_matrix *matrices, float part);

// From a bone, or from a vertex of a joint, to actor space.
rp_matrix rp_wearer_matrix(const rp_wearer *wearer, uint32_t bone);
rp_matrix rp_wearer_skinning(const rp_wearer *wearer, uint32_t joint);

// A bone within its parent. `pose` is the one that it was last given.
rp_transform rp_wearer_local(const rp_wearer *wearer, const rp_pose *pose, uint32_t bone);

#endif
