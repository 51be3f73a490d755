// Inertialization: the offset between a motion that ends and one that begins, which fades with the
// least jerk. Added to the new motion, it leaves no jump in position or in velocity.
#ifndef RP_ANIM_INERTIA_H
#define RP_ANIM_INERTIA_H

#include "anim/pose.h"

#define RP_HANDOVER_STEP_SECONDS (1.0F / 1024)

enum { RP_HANDOVER_SAMPLES = 3 };

// Both motions at the moment of the change, and then a step further from it each time. Each is
// sampled only on its own side, since a clip may end or begin at that very moment.
typedef struct {
    rp_pose *from[RP_HANDOVER_SAMPLES]; // ever earlier
    rp_pose *to[RP_HANDOVER_SAMPLES];   // ever later
    bool is_from_later;                 // `from` began at that moment too, and is sampled like `to`
} rp_handover;

rp_handover rp_handover_create(rp_arena *arena, const rp_skeleton *skeleton);

typedef struct {
    rp_vec3 offset;
    rp_vec3 velocity;
    float seconds; // until nothing is left; 0 if there is nothing to begin with
} rp_decay;

// It takes `seconds`, or as little as a quarter of that where it would otherwise pass zero.
rp_decay rp_decay_of(rp_vec3 offset, rp_vec3 velocity, float seconds);
rp_vec3 rp_decay_at(const rp_decay *decay, float elapsed_seconds);

// What is left of an offset of 1 that started at rest, after that part of its time.
float rp_fade(float fraction);

typedef struct rp_bone_inertia rp_bone_inertia;

typedef struct {
    rp_bone_inertia *offsets; // of the bones that have one
    uint32_t offset_count;
    uint32_t bone_count;
    float seconds; // until nothing is left
} rp_inertia;

// It starts without offsets.
rp_inertia rp_inertia_create(rp_arena *arena, const rp_skeleton *skeleton);
void rp_inertia_start(rp_inertia *inertia, const rp_handover *handover, float seconds);

// Where several overlap, apply the newest first: it gives back the motion that the next offsets.
void rp_inertia_apply(const rp_inertia *inertia, float elapsed_seconds, rp_pose *pose);

#endif
