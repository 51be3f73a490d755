// Geometry and easing for the control rig. None of it gives NaN for finite input.
#ifndef RP_ANIM_SOLVER_MATH_H
#define RP_ANIM_SOLVER_MATH_H

#include "anim/transform.h"

#include <stdbool.h>

#define RP_LEFT ((rp_vec3){1, 0, 0})
#define RP_UP ((rp_vec3){0, 1, 0})
#define RP_FORWARD ((rp_vec3){0, 0, 1})

// A length below this has no direction.
#define RP_NO_LENGTH 1e-6F

static inline rp_vec3 rp_vec3_level(rp_vec3 vector) {
    return (rp_vec3){vector.x, 0, vector.z};
}

// The part of it at right angles to an axis of length 1.
static inline rp_vec3 rp_vec3_across(rp_vec3 vector, rp_vec3 axis) {
    return rp_vec3_along(vector, axis, -rp_vec3_dot(vector, axis));
}

// Eases from 0 at `from` to 1 at `to`, which differ.
static inline float rp_ease_between(float value, float from, float to) {
    float part = rp_clamp((value - from) / (to - from), 0, 1);
    return part * part * (3 - 2 * part);
}

bool rp_vec3_is_finite(rp_vec3 vector);
rp_vec3 rp_vec3_at_most(rp_vec3 vector, float length);

// Of length 1, as `fallback` must be.
rp_vec3 rp_direction_or(rp_vec3 vector, rp_vec3 fallback);

// Of length 1, at right angles to an axis of length 1, and towards `side` if that has a say.
rp_vec3 rp_direction_across(rp_vec3 side, rp_vec3 axis);

// The shortest rotation from one direction to another, of any lengths.
rp_quat rp_quat_between(rp_vec3 from, rp_vec3 to);

// That much of it, about the same axis.
rp_quat rp_quat_part(rp_quat unit, float part);

// Where two sides of a triangle meet, from the start of its base.
typedef struct {
    float along;
    float height;
} rp_apex;

// The base lies between the difference and the sum of the sides.
rp_apex rp_apex_of(float base, float first_side, float second_side);

// Critically damped.
typedef struct {
    rp_vec3 value;
    rp_vec3 velocity;
} rp_follower;

// Exact for any step. From rest it goes 98% of the way in `seconds`.
void rp_follow(rp_follower *follower, rp_vec3 goal, float seconds, float elapsed_seconds);

#endif
