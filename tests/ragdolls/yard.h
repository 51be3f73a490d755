// The game of tests/scenarios/ragdolls, or the sample, with the means to throw bodies about.
#ifndef RP_TESTS_RAGDOLLS_YARD_H
#define RP_TESTS_RAGDOLLS_YARD_H

#include "link/table.h"
#include "ragdoll/falling.h"

// A match in the level "yard". A rate of 0 is the game's.
table *yard_open(uint32_t tick_rate);

// With a player in a far corner, so that the match has begun.
table *yard_open_match(uint32_t tick_rate);

// The sample's troopers on an endless floor.
table *yard_open_sample(void);

// It stands on the ground, and faces +z.
rp_actor *yard_spawn(const table *self, const char *pawn, rp_vec3 position);

// Makes it a limp ragdoll with that velocity.
void yard_throw(const table *self, rp_actor *actor, rp_vec3 velocity);

// Fails if that takes more than 10 s.
void yard_await(table *self, const rp_actor *actor, rp_fall_phase phase);

void assert_capsule_fits(const table *self, const rp_actor *actor);

static inline rp_fall *fall_of(const table *self, const rp_actor *actor) {
    return rp_fall_of(self->game, actor->state);
}

static inline rp_vec3 feet_of(const rp_actor *actor) {
    return rp_body_of(actor->state)->motion.position;
}

static inline rp_vec3 hips_of(const table *self, const rp_actor *actor) {
    return rp_vec3_add(feet_of(actor), fall_of(self, actor)->hips.offset);
}

#endif
