// The physics of an outfit's strands.
//
// It works along the world's axes, in a frame that goes with the actor's feet. The actor's travel
// is felt only through its velocity, so no jump of its position can disturb anything.
#ifndef RP_SECONDARY_SWING_H
#define RP_SECONDARY_SWING_H

#include "secondary/outfit.h"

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

// The ends of colliders follow the particles' goals.
typedef struct {
    rp_vec3 *points;
    rp_matrix *anchors; // by strand
    rp_vec3 velocity;
    rp_vec3 wind;
    float ground;
} rp_swing_moment;

typedef struct {
    rp_vec3 place;
    rp_vec3 velocity;
    rp_vec3 goal;    // where the pose had it in the last step
    rp_vec3 ways[2]; // from the one before, in its anchor's frame: in the last frame and in this
    uint16_t anchor;
} rp_swing_particle;

typedef struct {
    float present;
    float wanted;
} rp_swing_strength;

typedef struct {
    const rp_outfit *outfit;
    rp_swing_particle *particles;
    rp_swing_strength *strengths; // by cloth
    rp_swing_moment earlier;
    rp_swing_moment latest;
    rp_vec3 *goals;  // these two are scratch
    rp_vec3 *places; // by particle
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

// The direction to a particle from the one before, in actor space, that far through the last frame.
static inline rp_vec3 rp_swing_way(const rp_swing *swing, const rp_matrix *matrices, uint32_t index,
                                   float part) {
    const rp_swing_particle *particle = &swing->particles[index];
    return rp_matrix_direction(&matrices[particle->anchor],
                               rp_vec3_blend(particle->ways[0], particle->ways[1], part));
}

#endif
