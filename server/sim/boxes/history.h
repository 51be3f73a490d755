// What the server remembers of bodies, to test hits against what a player saw.
#ifndef RP_BOXES_HISTORY_H
#define RP_BOXES_HISTORY_H

#include "sim/boxes/trail.h"
#include "sim/world.h"

typedef struct rp_history {
    rp_trail trail;
    struct rp_poser *posers[RP_MAX_RIGS]; // each is made when it is first needed
} rp_history;

// Makes a body have been where it is now all along, as after a teleport.
void rp_history_restart(rp_world *world, rp_actor *actor);

#endif
