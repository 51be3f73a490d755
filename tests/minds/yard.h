// Finds and makes the bodies that no player has.
#ifndef RP_TESTS_MINDS_YARD_H
#define RP_TESTS_MINDS_YARD_H

#include "link/table.h"

// The dead too.
uint32_t count_bodies(const table *self, const char *pawn);

// In the order of their slots. Fails if there are not that many.
rp_actor *find_body(const table *self, const char *pawn, uint32_t index);

rp_actor *admit(const table *self, const char *pawn, rp_vec3 position);
rp_vec3 feet_of(const rp_actor *actor);

#endif
