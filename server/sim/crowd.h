// What others may ask of the service that pushes bodies apart.
#ifndef RP_SIM_CROWD_H
#define RP_SIM_CROWD_H

#include "sim/world.h"

// Whether another body pressed on that one in the latest tick. It looks through them all.
bool rp_crowd_has_pushed(const rp_world *world, uint32_t slot);

#endif
