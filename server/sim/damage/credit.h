// Who has lately had a hand in a body's injuries.
#ifndef RP_DAMAGE_CREDIT_H
#define RP_DAMAGE_CREDIT_H

#include "ability/state.h"

enum { RP_MAX_ASSISTS = 4 };

// A player is one culprit in whichever body it acts.
typedef struct {
    rp_actor_id body; // or 0 for nobody
    uint32_t pilot;   // the player that was in it, or 0
} rp_culprit;

typedef struct {
    rp_culprit culprit;
    uint32_t tick;
    uint32_t has_hurt; // else it has only left effects, which may yet hurt
} rp_mark;

// The latest first. It is empty when zeroed.
typedef struct {
    rp_mark marks[RP_MAX_ASSISTS + 2];
} rp_ledger;

typedef struct {
    rp_culprit killer;
    uint32_t assists[RP_MAX_ASSISTS]; // other players, the latest first, and then 0
} rp_credit;

// A full ledger forgets bodies without players first, so a swarm takes no player's assist away.
void rp_ledger_note(rp_ledger *ledger, rp_mark mark);

// The latest that was made from that body, or NULL.
const rp_mark *rp_ledger_find(const rp_ledger *ledger, rp_actor_id body);

// Among those who have hurt it in `first_tick` or later.
rp_credit rp_ledger_credit(const rp_ledger *ledger, uint32_t first_tick);

#endif
