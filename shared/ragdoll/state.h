// The part of a body's state that its ragdoll keeps.
//
// The actor's position stays that of its upright capsule, which follows the hips wherever it fits.
// So a fall can be cut short at any tick. The step moves the hips by a simple rule, which the owner
// predicts; while the server simulates the ragdoll, it puts the true hips in their place.
#ifndef RP_RAGDOLL_STATE_H
#define RP_RAGDOLL_STATE_H

#include "ragdoll/rules.h"

// These go over the wire, and the SDK has the same numbers.
typedef enum {
    RP_FALL_NONE,
    RP_FALL_LIMP,
    RP_FALL_POWERED,
    RP_FALL_LYING, // it has come to rest
    RP_FALL_GETTING_UP,
    RP_FALL_PHASES
} rp_fall_phase;

// All 0 while there is no fall.
typedef struct {
    rp_hips hips;
    uint8_t phase;
    uint8_t is_simulated;
    uint16_t wound; // the ragdoll's body that was hit, plus 1
    uint32_t began; // the tick of the phase's start
    uint16_t clip;  // that it follows, or gets up by
    uint16_t fade_ticks;
    rp_vec3 carried;    // the capsule's velocity after the last tick
    rp_vec3 pushed;     // what others have added to that in this tick
    rp_vec3 spin;       // radians a second
    float sinking;      // the speed of the hips towards the ground that the capsule is on
    float sliding_left; // seconds
} rp_fall;

// What a body's RP_FACT_PART holds. The hips are in its placement.
enum {
    RP_PUBLISHED_FALL_PHASE,
    RP_PUBLISHED_FALL_BEGAN,
    RP_PUBLISHED_FALL_WOUND,
    RP_PUBLISHED_FALL_FADE_TICKS
};

// NULL in a body that cannot be a ragdoll.
static inline rp_fall *rp_fall_of(const rp_game *game, const rp_state *state) {
    return rp_part_of(game, state, RP_SYSTEM_RAGDOLL);
}

static inline bool rp_fall_is_tumbling(const rp_fall *fall) {
    return fall->phase == RP_FALL_LIMP || fall->phase == RP_FALL_POWERED;
}

// Of a powered ragdoll, so many ticks after it began.
static inline float rp_fall_strength(float ticks, uint32_t fade_ticks) {
    return rp_clamp(1 - ticks / (float)rp_max_u32(fade_ticks, 1), 0, 1);
}

#endif
