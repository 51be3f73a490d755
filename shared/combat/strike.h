// The `strike` step: a sweep or a projectile, and what it does to whom it hits.
#ifndef RP_COMBAT_STRIKE_H
#define RP_COMBAT_STRIKE_H

#include "ability/step.h"
#include "combat/capsule.h"

typedef enum { RP_STRIKE_SWEEP, RP_STRIKE_PROJECTILE } rp_strike_kind;

typedef struct {
    rp_strike_kind kind;
    uint32_t number; // in its game
    const rp_ability *ability;
    float radius;

    float reach;
    float half_arc; // radians
    uint32_t max_targets;

    float speed;
    float gravity;
    float seconds;
    uint16_t look; // a tag for the frontend, or RP_NONE

    bool hits_allies;
    rp_ids effects;
    rp_caller_terms callers;
    uint16_t event;
    uint16_t cue;
} rp_strike;

// A compiler's context must begin with one of these, which gathers the game's strikes.
typedef RP_LIST(const rp_strike *) rp_strikes;

// A stage's surroundings must begin with one of these. The server resolves a strike at once; a
// client only shows it.
typedef struct {
    void (*strike)(const rp_step *step, const rp_strike *strike);
} rp_battlefield;

extern const rp_step_kind rp_strike_step;
extern const rp_shape *const rp_strike_shapes[]; // ends with NULL

// Where the blade of a sweep from `origin` passes nearest to `target`: the direction to trace in.
rp_vec3 rp_sweep_direction(const rp_strike *strike, rp_vec3 origin, float yaw, float pitch,
                           rp_vec3 target);

// One strike, with all that was fixed when it was made.
typedef struct {
    const rp_strike *strike;
    rp_actor_id striker;
    uint32_t run; // the serial number of the ability that made it
    uint32_t cause;
    float level;
    const rp_state *striker_at_launch; // of a projectile
    rp_caller_value callers[RP_MAX_CALLER_VALUES];
} rp_blow;

rp_blow rp_blow_of(const rp_step *step, const rp_strike *strike);

// The cue of a hit. Its subject is RP_NONE if the strike has none.
rp_notice rp_blow_cue(const rp_blow *blow, rp_actor_id victim);

// Applies the effects, and tells the striker. For the server.
void rp_blow_land(rp_stage *stage, const rp_blow *blow, rp_actor *victim);

#endif
