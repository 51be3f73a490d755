// The search for the most players that keep a plan's thresholds: it doubles them until a try
// fails, and then halves the gap.
#ifndef RP_BOTS_PLAN_SEARCH_H
#define RP_BOTS_PLAN_SEARCH_H

#include "run.h"

// Given the most that have passed and the fewest that have not, each 0 if there are none yet.
// 0 when the search is over.
uint32_t rp_capacity_next_try(const rp_load_plan_capacity *capacity, uint32_t passed,
                              uint32_t missed);

void rp_capacity_search(rp_load_run *run);

#endif
