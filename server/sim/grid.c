#include "sim/grid.h"

#include "sim/slot_set.h"

// The grid repeats after so many cells.
enum { BANDS = 64 };

rp_grid rp_grid_create(rp_arena *arena, uint32_t slot_count, float distance) {
    uint32_t words = rp_set_words(slot_count);
    return (rp_grid){.cell_size = distance,
                     .words = words,
                     .columns = RP_ARENA_NEW(arena, uint64_t, BANDS * words),
                     .rows = RP_ARENA_NEW(arena, uint64_t, BANDS * words)};
}

void rp_grid_clear(rp_grid *grid) {
    memset(grid->columns, 0, BANDS * grid->words * sizeof(uint64_t));
    memset(grid->rows, 0, BANDS * grid->words * sizeof(uint64_t));
}

static uint32_t band_of(const rp_grid *grid, float coordinate) {
    return (uint32_t)rp_band_of(coordinate, grid->cell_size) % BANDS;
}

void rp_grid_add(rp_grid *grid, uint32_t slot, rp_vec3 position) {
    rp_set_add(grid->columns + band_of(grid, position.x) * grid->words, slot);
    rp_set_add(grid->rows + band_of(grid, position.z) * grid->words, slot);
}

static uint64_t around(const rp_grid *grid, const uint64_t *bands, float coordinate,
                       uint32_t word) {
    uint32_t band = band_of(grid, coordinate);
    return bands[(band - 1) % BANDS * grid->words + word] | bands[band * grid->words + word] |
           bands[(band + 1) % BANDS * grid->words + word];
}

uint64_t rp_grid_near(const rp_grid *grid, rp_vec3 position, uint32_t word) {
    return around(grid, grid->columns, position.x, word) &
           around(grid, grid->rows, position.z, word);
}
