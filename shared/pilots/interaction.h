// Bodies that others pick up or use, at once or by holding on.
#ifndef RP_PILOTS_INTERACTION_H
#define RP_PILOTS_INTERACTION_H

#include "pilots/reach.h"

enum { RP_MAX_HOLD_SECONDS = 600, RP_MAX_RECHARGE_SECONDS = 86400 };

typedef struct {
    rp_ids effects;
    uint16_t event; // or RP_NONE
} rp_consequence;

typedef struct rp_interaction {
    rp_admission admission;
    bool is_for_dead;
    float hold_seconds;
    float leash; // how far a user may stray from where it began to hold
    rp_consequence for_itself;
    rp_consequence for_user;
    bool is_consumed;
    float recharge_seconds;
} rp_interaction;

// A use that takes time. All is 0 without one.
typedef struct {
    rp_actor_id host;
    uint32_t run;
    uint32_t button;     // whose release breaks it, plus 1; or 0
    uint32_t began_tick; // for those who do not know the user's clock
    uint32_t ends;
    uint32_t length;
    float leash;
    rp_vec3 origin;
} rp_grip;

// Every body has this in a game with an interact step.
typedef struct {
    uint32_t spent_until; // a tick, or 0 if it can be used
    rp_grip grip;
} rp_interaction_part;

enum {
    RP_PUBLISHED_SPENT,
    RP_PUBLISHED_GRIP_HOST,
    RP_PUBLISHED_GRIP_BEGAN,
    RP_PUBLISHED_GRIP_LENGTH
};

typedef enum {
    RP_USE_FIND,    // whom the step reaches
    RP_USE_SUSTAIN, // whether a hold may go on; only the server is asked
    RP_USE_FINISH   // likewise
} rp_use_stage;

typedef struct {
    rp_actor_id host; // 0: refused
    const rp_interaction *interaction;
} rp_use_answer;

// What the system delegates.
typedef struct {
    rp_use_stage stage;
    const rp_reach *reach; // for RP_USE_FIND
    rp_use_answer *answer; // to be filled in, or cleared to refuse
} rp_use_deed;

static inline rp_interaction_part *rp_interaction_part_of(const rp_game *game,
                                                          const rp_state *state) {
    return rp_part_of(game, state, RP_SYSTEM_INTERACTION);
}

static inline bool rp_body_is_spent(const rp_game *game, const rp_state *state) {
    const rp_interaction_part *part = rp_interaction_part_of(game, state);
    return part != NULL && part->spent_until != 0;
}

// From 0 to 1, at a time of the user's own clock.
static inline float rp_grip_progress(const rp_grip *grip, double time) {
    return grip->length != 0 ? rp_clamp((float)(1 - (grip->ends - time) / grip->length), 0, 1) : 0;
}

#endif
