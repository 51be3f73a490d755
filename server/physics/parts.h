// What the files of this folder share.
#ifndef RP_PHYSICS_PARTS_H
#define RP_PHYSICS_PARTS_H

#include "physics/back_end.h"
#include "physics/physics.h"

// Shapes that are nearer than this, beyond what they can move in a step, are given to the solver.
#define RP_NEAR_METRES 0.02F

// A shape as it is tested: a core, grown by a radius. A hull's core lies inside its faces, so that
// two cores seldom overlap, which is slow to measure.
typedef struct {
    rp_convex hull; // empty for a capsule
    rp_cloud core;
    float radius;
} rp_collider;

// What is remembered of two shapes that are near each other.
typedef struct rp_pair {
    struct rp_pair *next;
    uint64_t key; // of the other shape
    rp_touch touch;
    rp_rigid_contact contact;
    bool is_forgiven;
    bool is_arriving; // the last step only slowed them, so that they touch in this one
} rp_pair;

typedef struct {
    rp_collider collider;
    rp_vec3 middle; // in its body's space
    rp_box box;     // in the world, around wherever it can get to in this step
    rp_pair *pairs;
    rp_pair *old_pairs; // those of the last step that have not been met again
} rp_fixture;

struct rp_rigid {
    rp_dynamics dynamics;
    rp_rigid_options options;
    rp_quat principal_axes; // in its own space
    rp_matrix placement;
    rp_box box;  // around its fixtures'
    float reach; // from its centre of mass
    uint32_t serial;
    bool is_new;
    rp_rigid_joint *joints[2]; // those of which it is the parent, and the child
    rp_rigid *next_removed;
    rp_fixture fixtures[];
};

struct rp_rigid_joint {
    rp_joint_options options;
    rp_linkage linkage;
    rp_rigid_joint *next[2]; // in each body's list
};

struct rp_physics {
    const rp_level *level;
    rp_pool pool;
    rp_back_end *back_end;
    rp_rigid *removed; // kept until the next step, since contacts name them
    uint32_t last_serial;
    uint32_t body_count;
    uint32_t joint_count;
    uint32_t touch_count;
    uint32_t contact_count;
    rp_rigid_contact *contacts;
    rp_rigid *bodies[RP_MAX_RIGID_BODIES]; // the oldest first
    rp_box boxes[RP_MAX_RIGID_BODIES];
    rp_dynamics *dynamics[RP_MAX_RIGID_BODIES];
    rp_linkage *linkages[RP_MAX_JOINTS];
    rp_pair *touching[RP_MAX_TOUCHES];
    rp_touch *touches[RP_MAX_TOUCHES];
};

static inline rp_vec3 rp_dynamics_velocity_at(const rp_dynamics *body, rp_vec3 place) {
    return rp_vec3_add(body->velocity,
                       rp_vec3_cross(body->spin, rp_vec3_subtract(place, body->centre)));
}

// bodies.c: brings its placement up to date with its dynamics.
void rp_rigid_place(rp_rigid *body);

// joints.c
bool rp_rigids_are_joined(const rp_rigid *first, const rp_rigid *second);
void rp_joints_remove(rp_physics *physics, rp_rigid *body);
void rp_joint_prepare(rp_rigid_joint *joint, float seconds);

// pairs.c: lists the pairs that touch, or may within the step.
void rp_pairs_find(rp_physics *physics, float seconds);
void rp_pairs_release(rp_physics *physics, rp_pair **pairs);

// touch.c: sets the normal and the points that are within `reach`. `move` is how far the first
// goes in this step, as the second sees it. A second with one face is a triangle of the level.
void rp_touch_find(const rp_collider *first, const rp_collider *second, rp_vec3 move, float reach,
                   rp_touch *touch);

#endif
