// Pushes overlapping characters apart.
#ifndef RP_SIM_CROWD_H
#define RP_SIM_CROWD_H

#include "sim/world.h"

void rp_crowd_add(rp_world *world, uint32_t slot);
void rp_crowd_remove(rp_world *world, uint32_t slot);
void rp_crowd_push_apart(rp_world *world);

#endif
