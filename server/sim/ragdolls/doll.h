// The rigid bodies of one ragdoll.
#ifndef RP_RAGDOLLS_DOLL_H
#define RP_RAGDOLLS_DOLL_H

#include "physics/physics.h"
#include "ragdoll/model.h"

// Each body's own space is that of the rig at rest.
typedef struct {
    rp_rigid_pose bodies[RP_MAX_RAGDOLL_BODIES];
} rp_doll_pose;

typedef struct {
    const rp_ragdoll_model *model; // NULL while it has no bodies
    rp_rigid *bodies[RP_MAX_RAGDOLL_BODIES];
} rp_doll;

// A pose, what it was a moment before, and the velocity that the whole has on top of that.
typedef struct {
    rp_doll_pose pose;
    rp_doll_pose earlier;
    float seconds;
    rp_vec3 velocity;
} rp_doll_start;

// `bones` are in actor space, and `space` takes that to the world.
void rp_doll_pose_of(rp_doll_pose *pose, const rp_ragdoll_model *model, const rp_matrix *space,
                     const rp_matrix *bones);

// Moves a pose as a whole, so that its hips are there.
void rp_doll_pose_carry(rp_doll_pose *pose, const rp_ragdoll_model *model, rp_vec3 hips,
                        rp_quat rotation);

// False if the physics has no room for it.
bool rp_doll_build(rp_doll *doll, rp_physics *physics, const rp_pawn *pawn,
                   const rp_doll_start *start);
void rp_doll_remove(rp_doll *doll, rp_physics *physics);

rp_vec3 rp_doll_hips(const rp_doll *doll);

// These two are means by mass.
rp_vec3 rp_doll_velocity(const rp_doll *doll);
float rp_doll_speed(const rp_doll *doll);

// Adds to its mean velocity. The bodies near the one that is hit get the most.
void rp_doll_push(rp_doll *doll, rp_vec3 velocity, uint32_t hit_body);

// Draws it towards a pose for that long, with a strength from 0 to 1.
void rp_doll_follow(rp_doll *doll, const rp_doll_pose *goal, float strength, float seconds);

#endif
