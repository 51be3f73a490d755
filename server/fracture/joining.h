// Finds what belongs together: points in one place, connected sets, and edges that form loops.
#ifndef RP_FRACTURE_JOINING_H
#define RP_FRACTURE_JOINING_H

#include "base/arena.h"
#include "base/vector.h"

#include <stdbool.h>

// For each point, the lowest number among those in its cell of a grid with that step.
uint32_t *rp_weld(rp_arena *arena, const rp_vec3 *points, uint32_t count, float step);

// Disjoint sets of the numbers below `count`. Each is named by its lowest.
uint32_t *rp_sets_create(rp_arena *arena, uint32_t count);
uint32_t rp_set_of(uint32_t *sets, uint32_t member);
void rp_sets_join(uint32_t *sets, uint32_t first, uint32_t second);

typedef struct {
    uint64_t from;
    uint64_t to;
    bool ends_loop;
} rp_arrow;

// Reorders arrows, of which as many leave each place as arrive there, into one loop after another.
void rp_arrows_chain(rp_arrow *arrows, uint32_t count);

#endif
