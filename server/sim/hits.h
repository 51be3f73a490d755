// Finds whom strikes hit, at the moment that their players saw.
#ifndef RP_SIM_HITS_H
#define RP_SIM_HITS_H

#include "sim/world.h"

// The world's rp_battlefield.strike.
void rp_hits_strike(const rp_step *step, const rp_strike *strike);

// Flies every projectile for one tick.
void rp_hits_fly(rp_world *world);

#endif
