// The limbs of a ragdoll whose hips are moved by someone else: rigid capsules in the solver's
// position-based pass. It is for show, so only the SDK runs it.
#ifndef RP_RAGDOLL_LIMBS_H
#define RP_RAGDOLL_LIMBS_H

#include "anim/solver.h"
#include "character/level.h"
#include "ragdoll/model.h"

// Of the triangles near one body, only so many of the nearest stop it.
enum { RP_MAX_LIMB_FACETS = 24 };

// Where actor space or the hips are in the world.
typedef struct {
    rp_vec3 place;
    rp_quat rotation;
} rp_placing;

// All that acts on the limbs.
typedef struct {
    rp_placing hips;
    rp_vec3 velocity; // of the hips; read only when the limbs are laid out afresh
    float gravity;
    const rp_level *level; // NULL: an endless flat floor at height 0
    float strength;        // from 0 to 1
    const rp_matrix *goal; // the bones that it tries to follow; needed only with strength
    bool has_reflexes;     // with strength, its hands go to the wound and to the ground
    uint16_t wound;        // a body, or RP_NONE
} rp_limp_drive;

typedef struct rp_limp_body rp_limp_body;

// The rig must have a ragdoll.
rp_limp_body *rp_limp_create(rp_arena *arena, const rp_rig *rig);

// Starts from a pose, at rest. A joint that is beyond its limits is eased into them.
void rp_limp_take_pose(rp_limp_body *limp, const rp_matrix *bones, rp_placing actor);

// Adds the motion from one pose to another in that time, in an actor space that has `velocity`.
void rp_limp_take_motion(rp_limp_body *limp, const rp_matrix *earlier, const rp_matrix *later,
                         float seconds, rp_quat actor_rotation, rp_vec3 velocity);

// After rp_limp_take_pose, for one whose fall was not seen: lays it out as if it had lain a while.
void rp_limp_lay_out(rp_limp_body *limp, const rp_limp_drive *drive, uint32_t seed);

// The hips go to the drive's in that time. The work is bounded however long it is.
void rp_limp_advance(rp_limp_body *limp, const rp_limp_drive *drive, float seconds);

// A blow at a place, which changes that place's velocity by `impulse`.
void rp_limp_push(rp_limp_body *limp, rp_vec3 place, rp_vec3 impulse);

// Nothing moves until the hips do, the level changes around it, or it is pushed.
bool rp_limp_is_resting(const rp_limp_body *limp);

// The drive's, but for what they yield while limbs are jammed.
rp_placing rp_limp_hips(const rp_limp_body *limp);

// Turns the bones that have bodies, in the pose that it started from.
void rp_limp_turn_bones(const rp_limp_body *limp, rp_puppet *puppet, rp_quat actor_rotation);

#endif
