// The `strike` step: a sweep or a projectile, and what it does to whom it hits.
#ifndef RP_COMBAT_STRIKE_H
#define RP_COMBAT_STRIKE_H

#include "character/system.h"

typedef enum { RP_STRIKE_SWEEP, RP_STRIKE_PROJECTILE, RP_STRIKE_HITSCAN } rp_strike_kind;

typedef struct rp_strike {
    rp_strike_kind kind;
    uint32_t number;           // in its game
    const rp_ability *ability; // NULL for a weapon's
    float radius;

    float reach;
    float half_arc; // radians
    uint32_t max_targets;

    float speed;
    float gravity;
    float seconds;
    uint16_t look; // a tag for the frontend, or RP_NONE

    bool hits_allies;
    const struct rp_damage *damage; // or NULL
    rp_ids effects;
    rp_caller_terms callers;
    uint16_t event;
    uint16_t cue;
} rp_strike;

// A game's strikes, by number.
typedef struct rp_strikes {
    RP_LIST(const rp_strike *) list;
} rp_strikes;

// Compiles the object of a `strike` step, or of a weapon. Never NULL.
const rp_strike *rp_strike_compile(rp_compiler *compiler, const rp_value *object);

// Where a strike starts from, and which way it goes.
typedef struct {
    rp_vec3 origin;
    uint16_t yaw;
    int16_t pitch;
    float age; // how much of a tick ago it really began, from 0 up to 1
} rp_aim;

// From the body's aim origin, the way that it looks.
rp_aim rp_aim_of(const rp_game *game, const rp_state *state);

// What is delegated for a strike.
typedef struct {
    const rp_strike *strike;
    rp_aim aim;
} rp_strike_deed;

// The step's cause must differ for each strike that is made.
void rp_strike_make(rp_step *step, const rp_strike *strike, rp_aim aim);

// Where the blade of a sweep from `origin` passes nearest to `target`: the direction to trace in.
rp_vec3 rp_sweep_direction(const rp_strike *strike, rp_vec3 origin, float yaw, float pitch,
                           rp_vec3 target);

#endif
