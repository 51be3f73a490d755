// Death, for every body, and whose doing it is.
#ifndef RP_DAMAGE_FATES_H
#define RP_DAMAGE_FATES_H

#include "sim/damage/credit.h"
#include "sim/world.h"

// What the observer is told. The body is dead by then, and stays until somebody removes it.
typedef struct rp_demise {
    rp_actor_id victim;
    uint32_t pilot; // the player in it, or 0
    rp_credit credit;
} rp_demise;

// What the server keeps about one body.
typedef struct {
    rp_ledger ledger;
    uint32_t last_pilot; // until it is removed, however long ago that player left it
    rp_culprit former;   // the slot's body before this one, whose effects may linger
} rp_fate;

typedef struct rp_fates {
    rp_culprit striker; // of the blow that is landing, if any
    rp_fate by_slot[];
} rp_fates;

static inline rp_fate *rp_fate_of(const rp_world *world, rp_actor_id body) {
    return &world->fates->by_slot[rp_actor_slot(body)];
}

// Whether nobody else has hit or hurt it.
static inline bool rp_fate_is_unhurt(const rp_world *world, rp_actor_id body) {
    return rp_stage_find(&world->stage, body) == NULL ||
           rp_fate_of(world, body)->ledger.marks[0].culprit.body == 0;
}

// Kills it now, whatever its health and its damage mode. Does nothing to the dead.
void rp_fate_kill(rp_world *world, rp_actor *actor);

#endif
