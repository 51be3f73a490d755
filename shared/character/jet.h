// A walker's jet, and the energy that it runs on.
#ifndef RP_CHARACTER_JET_H
#define RP_CHARACTER_JET_H

#include "character/movement_model.h"
#include "character/system.h"

typedef struct {
    uint32_t recharges_at; // on its own clock
    uint16_t is_flying;
    uint16_t is_overheated;
} rp_jet;

static inline rp_jet *rp_jet_of(const rp_game *game, const rp_state *state) {
    return rp_part_of(game, state, RP_SYSTEM_MOVEMENT);
}

// Decides whether it thrusts in this tick, and drains or recharges its energy.
void rp_jet_burn(rp_stage *stage, rp_actor *actor);

#endif
