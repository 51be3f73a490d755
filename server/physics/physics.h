// Rigid bodies and their joints, on the server. A body is always awake: whoever owns one removes
// it when it has come to rest. The level, with its standing parts and resting pieces, is scenery,
// which is looked up around each body. A step without bodies costs nothing.
//
// All memory is from a pool of its own. The same calls give the same bits. Each may be on a
// different thread from any other.
#ifndef RP_PHYSICS_PHYSICS_H
#define RP_PHYSICS_PHYSICS_H

#include "destruction/ruin.h"

enum {
    RP_MAX_RIGID_BODIES = 1024,
    RP_MAX_JOINTS = 1024,
    RP_MAX_TOUCHES = 4096, // pairs of shapes in one step; those with scenery come first
    RP_MAX_RIGID_SPEED = 60,
};

#define RP_GRAVITY 9.81F

typedef struct rp_physics rp_physics;
typedef struct rp_rigid rp_rigid;
typedef struct rp_rigid_joint rp_rigid_joint;

// Every body meets the scenery. Two bodies meet unless either ignores the other's class.
typedef enum { RP_CLASS_PIECE = 1, RP_CLASS_LIMB = 2 } rp_collision_class;

// A hull, or if that is empty the points within `radius` of the line between the ends.
typedef struct {
    rp_convex hull;
    rp_vec3 ends[2];
    float radius;
} rp_rigid_shape;

// The shapes, which are copied, and the mass are in the body's own space. Its origin is anywhere.
typedef struct {
    const rp_rigid_shape *shapes;
    uint32_t shape_count;
    rp_mass mass;
    rp_rigid_pose pose;
    rp_vec3 velocity; // of its centre of mass
    rp_vec3 spin;     // radians a second, about the world's axes
    float friction;   // 0: 0.6
    float gravity;    // metres a second squared; 0: RP_GRAVITY
    float drag;       // the share of its velocity that it loses in a second
    float spin_drag;
    rp_collision_class collision_class;
    uint32_t ignored_classes;
    uint32_t family; // bodies with the same one, other than 0, do not meet
    // What a shape begins deep inside, other than the level's triangles, it passes through until
    // they have come apart.
    bool forgives_overlaps;
    // A ghost tries out what a resting piece would do, and disturbs nothing: it meets no bodies,
    // and every other piece is scenery to it.
    const rp_piece *ghost_of;
    void *owner;
} rp_rigid_options;

// Holds a point of two bodies together. They do not meet each other.
//
// Its rotation is that of the child's frame within the parent's: a twist about x, and then a swing
// about an axis between y and z. Each has limits, in radians. A hinge has a range about x alone.
typedef struct {
    rp_rigid *parent;
    rp_rigid *child;
    rp_rigid_pose in_parent; // the joint's frame, in each body's own space
    rp_rigid_pose in_child;
    rp_vec3 lowest;
    rp_vec3 highest;
    float friction; // newton metres
} rp_joint_options;

// What one shape did to another in the last step, summed over the points where they touch.
typedef struct {
    rp_rigid *body;
    rp_rigid *other; // NULL for scenery
    uint32_t site;   // these two name the scenery; the part is RP_NO_PART for the level itself
    uint32_t part;
    rp_vec3 place;
    rp_vec3 normal; // the way that `body` was pushed
    float impulse;  // as solved, in newton seconds; 0 if they are only close
    float speed;    // at which they were closing
} rp_rigid_contact;

// Of the back end, with its version. Another moves bodies otherwise.
void rp_physics_name(char *name, size_t size);

// `level` must outlive it, and may be a ruin's. NULL is an endless flat floor.
rp_physics *rp_physics_create(const rp_level *level);
void rp_physics_destroy(rp_physics *physics);

// In as many equal steps as keep each within a 60th of a second.
void rp_physics_step(rp_physics *physics, uint32_t tick_rate);

// Good until the next step. A body that has been removed since has no owner.
const rp_rigid_contact *rp_physics_contacts(const rp_physics *physics, uint32_t *count);

// For tests, which look for bodies that were left behind.
uint32_t rp_physics_body_count(const rp_physics *physics);

uint64_t rp_physics_hash(const rp_physics *physics, uint64_t hash);

// NULL if there are too many.
rp_rigid *rp_rigid_add(rp_physics *physics, const rp_rigid_options *options);

// Its joints go with it.
void rp_rigid_remove(rp_physics *physics, rp_rigid *body);

void *rp_rigid_owner(const rp_rigid *body);
rp_collision_class rp_rigid_class(const rp_rigid *body);
rp_rigid_pose rp_rigid_pose_of(const rp_rigid *body);
rp_vec3 rp_rigid_centre(const rp_rigid *body);
rp_vec3 rp_rigid_velocity(const rp_rigid *body);
rp_vec3 rp_rigid_spin(const rp_rigid *body);
void rp_rigid_set_pose(rp_rigid *body, rp_rigid_pose pose);
void rp_rigid_set_velocity(rp_rigid *body, rp_vec3 velocity, rp_vec3 spin);

// An impulse in newton seconds, at a place in the world.
void rp_rigid_push(rp_rigid *body, rp_vec3 impulse, rp_vec3 place);

// NULL if there are too many.
rp_rigid_joint *rp_joint_add(rp_physics *physics, const rp_joint_options *options);

// The capsule's mass, if it is solid throughout.
rp_mass rp_capsule_mass(rp_vec3 from, rp_vec3 to, float radius, float kilograms);

#endif
