// All that is asked of a back end, Bullet or Jolt: the nearest points of convex shapes, and a step
// of its solver. No body's state is kept between calls, and no result depends on an address.
#ifndef RP_PHYSICS_BACK_END_H
#define RP_PHYSICS_BACK_END_H

#include "anim/transform.h"
#include "base/pool.h"

#include <float.h>
#include <stdbool.h>

enum {
    RP_MAX_SOLVED_BODIES = 1024,
    RP_TOUCH_POINTS = 4,
    RP_JOINT_ROWS = 9,
    RP_TURNING_ROWS = 6, // the first, which only turn; each of the others holds a point on an axis

    // A limb is a chain of light and heavy bodies, which converges more slowly than a pile.
    RP_TOUCH_ITERATIONS = 10,
    RP_JOINT_ITERATIONS = 24,
};

typedef struct rp_back_end rp_back_end;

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
    rp_vec3 rub;   // likewise friction's impulse on the first shape, for a solver that wants it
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

// In its own space.
static inline rp_vec3 rp_cloud_furthest(const rp_cloud *cloud, rp_vec3 direction) {
    uint32_t best = 0;
    float furthest = -FLT_MAX;
    for (uint32_t index = 0; index < cloud->count; index++) {
        float distance = rp_vec3_dot(cloud->points[index], direction);
        best = distance > furthest ? index : best;
        furthest = rp_max(distance, furthest);
    }
    return cloud->points[best];
}

typedef struct {
    rp_vec3 place;  // on the first
    rp_vec3 normal; // towards the first
    float gap;
} rp_nearest;

// It lives in the pool, and goes with it.
rp_back_end *rp_back_end_create(rp_pool *pool);

// Applies gravity, solves the touches and the joints, and moves the bodies.
void rp_back_end_step(rp_back_end *back_end, const rp_problem *problem, float seconds);

// False if they touch so exactly that there is no direction.
bool rp_back_end_nearest(const rp_cloud *first, const rp_cloud *second, rp_nearest *nearest);

// Of a symmetric tensor, given by its columns. Returns the rotation from the principal axes.
rp_quat rp_back_end_principal_axes(const rp_matrix *tensor, rp_vec3 *moments);

// The library's, a space, and its version.
void rp_back_end_name(char *name, size_t size);

#endif
