// An upright kinematic capsule in a level. The result depends on the arguments alone, bit for bit.
#ifndef RP_CHARACTER_MOTION_H
#define RP_CHARACTER_MOTION_H

#include "character/level.h"

typedef struct {
    float radius;
    float height; // from the feet to the top, at least twice the radius
    float step_height;
    float min_ground_normal_y; // the cosine of the steepest slope that can be stood on
    float gravity;             // metres a second squared, downwards
    float max_fall_speed;
} rp_walker;

// Part of an actor's state: plain 32-bit words without padding.
typedef struct {
    rp_vec3 position; // of the feet
    rp_vec3 velocity;
    uint32_t is_grounded;
} rp_motion;

// Moves by the velocity for `seconds`, under gravity. On the ground it follows slopes and steps, up
// and down, and velocity.y is 0; a velocity.y above 0 leaves the ground. It slides along whatever
// is in the way, which takes that part of the velocity, and never passes through anything.
void rp_motion_advance(rp_motion *motion, const rp_walker *walker, const rp_level *level,
                       float seconds);

// Moves by the velocity without weight, and slides along whatever is in the way, ground too.
void rp_motion_glide(rp_motion *motion, const rp_walker *walker, const rp_level *level,
                     float seconds);

// Updates the upward speed and returns the rise. Both are exact for any length of time.
float rp_walker_fall(const rp_walker *walker, float *speed, float seconds);

// Moves sideways as far as the level allows, and leaves the velocity alone.
void rp_motion_shove(rp_motion *motion, const rp_walker *walker, const rp_level *level,
                     rp_vec3 displacement);

#endif
