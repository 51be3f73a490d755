// All that is asked of Bullet: the nearest points of convex shapes, and a step of its solver.
// It keeps nothing between calls but memory, so no result depends on an address.
#ifndef RP_PHYSICS_BULLET_H
#define RP_PHYSICS_BULLET_H

#include "anim/transform.h"
#include "base/pool.h"

#include <stdbool.h>

enum { RP_TOUCH_POINTS = 4, RP_JOINT_ROWS = 9 };

typedef struct rp_bullet rp_bullet;

// A body, in the frame of its centre of mass and its principal axes.
typedef struct {
    rp_vec3 centre;
    rp_quat rotation;
    rp_vec3 velocity;
    rp_vec3 spin;
    rp_vec3 inertia;
    float kilograms;
    float gravity;
    uint32_t number; // in the list that is being solved
} rp_dynamics;

typedef struct {
    rp_vec3 place; // on the first shape
    float gap;     // negative for an overlap
    float impulse; // a guess, which the solver replaces
} rp_touch_point;

typedef struct {
    rp_dynamics *bodies[2]; // the second is NULL for scenery
    rp_vec3 normal;         // towards the first
    float friction;
    uint32_t count;
    rp_touch_point points[RP_TOUCH_POINTS];
} rp_touch;

// Asks that a sum of the two bodies' velocities be `speed`, with an impulse between two bounds.
typedef struct {
    rp_vec3 linear; // times the second's velocity less the first's
    rp_vec3 angular[2];
    float speed;
    float least;
    float most;
} rp_joint_row;

typedef struct {
    rp_dynamics *bodies[2];
    rp_joint_row rows[RP_JOINT_ROWS];
} rp_linkage;

typedef struct {
    rp_dynamics **bodies;
    rp_touch **touches;
    rp_linkage **linkages;
    uint32_t body_count;
    uint32_t touch_count;
    uint32_t linkage_count;
} rp_problem;

// The convex hull of some points.
typedef struct {
    const rp_vec3 *points;
    uint32_t count;
    const rp_matrix *placement;
} rp_cloud;

typedef struct {
    rp_vec3 place;  // on the first
    rp_vec3 normal; // towards the first
    float gap;
} rp_nearest;

// It lives in the pool, and goes with it.
rp_bullet *rp_bullet_create(rp_pool *pool);

// Applies gravity, solves the touches and the joints, and moves the bodies.
void rp_bullet_step(rp_bullet *bullet, const rp_problem *problem, float seconds);

// False if they touch so exactly that there is no direction.
bool rp_bullet_nearest(const rp_cloud *first, const rp_cloud *second, rp_nearest *nearest);

// Of a symmetric tensor, given by its columns. Returns the rotation from the principal axes.
rp_quat rp_bullet_principal_axes(const rp_matrix *tensor, rp_vec3 *moments);

// 324 for 3.24.
int rp_bullet_version(void);

#endif
