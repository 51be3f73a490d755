// When dodge, parry and guard count against a blow. A window is looked at as each tick begins, so
// the order in which bodies act within a tick decides nothing.
#ifndef RP_DAMAGE_WINDOWS_H
#define RP_DAMAGE_WINDOWS_H

#include "sim/world.h"

void rp_windows_sample(rp_world *world);

// As bits for an rp_harm. `view_lag` is how far back the victim was rewound.
uint32_t rp_windows_against(const rp_world *world, const rp_actor *victim, uint32_t view_lag);

#endif
