// What a trial's bodies have that they did not have at rest, and that nothing accounts for.
#ifndef RP_SWEEP_LEFTOVERS_H
#define RP_SWEEP_LEFTOVERS_H

#include "sweep/trial.h"

typedef enum {
    RP_LEFT_NOTHING,
    RP_LEFT_ABILITY,
    RP_LEFT_DASH,
    RP_LEFT_TIME_SCALE,
    RP_LEFT_CLIP,
    RP_LEFT_LOCK,
    RP_LEFT_GRANT,
    RP_LEFT_EFFECT,
    RP_LEFT_TAG
} rp_leftover_kind;

typedef struct {
    rp_leftover_kind kind;
    uint16_t subject; // the ability, clip, effect or tag
    bool is_on_partner;
} rp_leftover;

// The first that is found now, in the order above.
rp_leftover rp_leftover_of(const rp_trial *trial);

// Plays on until there is none, and returns that or the one that outstays its welcome.
rp_leftover rp_leftovers_await(rp_trial *trial);

// Whether the ability has a reason to go on running for as long as nothing else happens.
bool rp_may_keep_running(const rp_trial *trial, const rp_state *state, uint16_t ability);

// A hash of the bodies' tags, effects, lines and running abilities, and of the steps that those are
// at.
uint64_t rp_trial_bearings(const rp_trial *trial);

// "the effect "x" on its target".
const char *rp_leftover_describe(rp_leftover leftover, const rp_game *game, rp_arena *arena);

// How long an ability may take to end, and an effect, a tag or a lock to go.
enum { RP_PATIENCE_SECONDS = 30 };

#endif
