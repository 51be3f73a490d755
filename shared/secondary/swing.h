// The physics of an outfit's strands.
//
// It works along the world's axes, in a frame that goes with the actor's feet. The actor's travel
// is felt only through its velocity, so no jump of its position can disturb anything.
#ifndef RP_SECONDARY_SWING_H
#define RP_SECONDARY_SWING_H

#include "secondary/constraints.h"

// Vectors are in the world.
typedef struct {
    float seconds;    // since the last frame, on the actor's clock
    rp_quat rotation; // from actor space to the world
    rp_vec3 velocity;
    rp_vec3 wind;
    float ground;   // its height above the feet
    bool is_cut;    // it does not follow from the last frame: the cloth keeps its shape
    bool is_coarse; // longer steps will do
    float delay;    // the part of this frame by which the cloth is shown late
} rp_swing_frame;

// Where a frame's pose has everything.
typedef struct {
    rp_vec3_row *goals;
    rp_vec3 *collider_ends;
    rp_matrix *anchors;
    rp_vec3 velocity;
    rp_vec3 wind;
    float ground;
} rp_swing_moment;

// The direction to a particle from the one before, in its anchor's frame.
typedef struct {
    rp_vec3 earlier;
    rp_vec3 latest;
} rp_swing_way;

typedef struct {
    float present;
    float wanted;
} rp_swing_strength;

typedef struct {
    const rp_outfit *outfit;
    rp_swing_way *ways;           // by particle, as the last two frames showed them
    rp_swing_strength *strengths; // by cloth
    rp_swing_moment earlier;
    rp_swing_moment latest;

    // As of the last step.
    rp_vec3_row *places;
    rp_vec3_row *velocities;
    rp_vec3_row *goals;

    // Scratch.
    rp_vec3_row *next_places;
    rp_vec3_row *next_goals;
    rp_placed_collider *colliders;
    rp_matrix *inverse_anchors;

    rp_vec3 felt_velocity;
    float unspent_seconds; // since the last step
    float calm_seconds;
    bool is_laid_out;
} rp_swing;

rp_swing *rp_swing_create(rp_arena *arena, const rp_outfit *outfit);

// Before each frame, tell it of the notifies that its present clips have passed, oldest first.
void rp_swing_notify(rp_swing *swing, uint16_t tag);

// `matrices` are the outfit's, as the pose and the helpers have them.
void rp_swing_advance(rp_swing *swing, const rp_matrix *matrices, const rp_swing_frame *frame);

#endif
