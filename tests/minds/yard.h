// Finds and makes the bodies that no player has.
#ifndef RP_TESTS_MINDS_YARD_H
#define RP_TESTS_MINDS_YARD_H

#include "link/table.h"
#include "sim/minds/thought.h"

// The dead too.
uint32_t count_bodies(const table *self, const char *pawn);

// In the order of their slots. Fails if there are not that many.
rp_actor *find_body(const table *self, const char *pawn, uint32_t index);

rp_actor *admit(const table *self, const char *pawn, rp_vec3 position);
rp_vec3 feet_of(const rp_actor *actor);

// Turns all of a site to debris, between two ticks.
void raze(const table *self, uint32_t site);

// What a body's mind has in mind, and the chart that it goes by.
const rp_memory *memory_of(const table *self, const rp_actor *actor);
rp_chart *chart_of(const table *self, const char *pawn);

// Or 0 if they do not come within 1.2 m in that time.
double seconds_until_near(table *self, const rp_actor *first, const rp_actor *second,
                          double most_seconds);

#endif
