// The states that a client predicts from, as they were in one tick: its player's body, and the
// rider or vehicle that is its companion.
#ifndef RP_NET_STATE_PAIR_H
#define RP_NET_STATE_PAIR_H

#include "ability/stage.h"

typedef struct {
    rp_state *state; // NULL if the id is 0
    rp_actor_id id;
} rp_kept_state;

// Empty when zeroed.
typedef struct {
    rp_kept_state body;
    rp_kept_state companion;
} rp_state_pair;

// NULL if the actor is neither of them.
static inline const rp_state *rp_state_pair_find(const rp_state_pair *pair, rp_actor_id actor) {
    const rp_kept_state *kept = pair->body.id == actor ? &pair->body : &pair->companion;
    return kept->id == actor && actor != 0 ? kept->state : NULL;
}

static inline void rp_state_forget(rp_pool *pool, rp_kept_state *kept) {
    if (kept->state != NULL) {
        rp_pool_give_back(pool, kept->state);
    }
    *kept = (rp_kept_state){0};
}

// `actor` may be NULL, or a free slot.
static inline void rp_state_keep(rp_pool *pool, rp_kept_state *kept, const rp_actor *actor) {
    if (actor == NULL || actor->id == 0) {
        rp_state_forget(pool, kept);
        return;
    }
    kept->id = actor->id;
    rp_state_copy(pool, &kept->state, actor->state);
}

static inline void rp_state_pair_forget(rp_pool *pool, rp_state_pair *pair) {
    rp_state_forget(pool, &pair->body);
    rp_state_forget(pool, &pair->companion);
}

#endif
