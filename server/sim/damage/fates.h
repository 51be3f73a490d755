// Death, for every body, and whose doing it is.
#ifndef RP_DAMAGE_FATES_H
#define RP_DAMAGE_FATES_H

#include "combat/damage_harm.h"
#include "sim/damage/credit.h"
#include "sim/world.h"

// What the observer is told. The body is dead by then, and stays until somebody removes it.
typedef struct rp_demise {
    rp_actor_id victim;
    uint32_t pilot; // the player in it, or 0
    rp_credit credit;
    uint16_t zone; // of the hit that killed; each may be RP_NONE
    uint16_t element;
} rp_demise;

// What the server keeps about one body.
typedef struct {
    uint32_t windows;     // those that were open when this tick began
    uint32_t dodged_tick; // the latest that it began dodging, or 0
    uint32_t last_pilot;  // until it is removed, however long ago that player left it
    uint32_t downed_tick;
    struct {
        bool has_come;
        uint16_t zone;
        uint16_t element;
    } fatal_hit;
    rp_ledger ledger;
    rp_culprit former; // the slot's body before this one, whose effects may linger
} rp_fate;

typedef struct rp_fates {
    rp_culprit striker; // of the blow that is landing, if any
    bool has_sampled;   // a tick is under way, so each body's `windows` hold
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

// Who is behind what `source` is now doing to `victim`. Nobody if that is 0.
rp_culprit rp_fate_culprit(const rp_world *world, rp_actor_id victim, rp_actor_id source);

// Kills it now, whatever its health and its damage mode. Does nothing to the dead.
void rp_fate_kill(rp_world *world, rp_actor *actor);

// The same, as the doing of whoever has hurt the body that carries it.
void rp_fate_kill_with(rp_world *world, rp_actor *rider, const rp_actor *carrier);

#endif
