// Finds who may be near a place. The grid is kept as its columns and its rows, each a set of
// slots, so the cells around a place are a few words ORed and ANDed.
#ifndef RP_SIM_GRID_H
#define RP_SIM_GRID_H

#include "base/arena.h"
#include "base/vector.h"

typedef struct {
    float cell_size;
    uint32_t words;
    uint64_t *columns;
    uint64_t *rows;
} rp_grid;

rp_grid rp_grid_create(rp_arena *arena, uint32_t slot_count, float distance);
void rp_grid_clear(rp_grid *grid);
void rp_grid_add(rp_grid *grid, uint32_t slot, rp_vec3 position);

// Gives one word of a set that has everyone within the distance, and some who are not.
uint64_t rp_grid_near(const rp_grid *grid, rp_vec3 position, uint32_t word);

#endif
