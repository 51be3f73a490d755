// A coarse map from above of where some boxes are. It tells a small box that it is clear of them
// all in a few instructions, which is what nearly every step of a character asks.
#ifndef RP_DESTRUCTION_GROUND_MAP_H
#define RP_DESTRUCTION_GROUND_MAP_H

#include "destruction/box_tree.h"

enum { RP_GROUND_MAP_CELLS = 256 }; // along each side

// Covers the largest step of a character of ordinary size.
#define RP_GROUND_MAP_SPAN_METRES 1.5F

// A cell is marked if a box of at most the span, with its lowest corner there, could meet one.
typedef struct {
    float lowest_x;
    float lowest_z;
    float cells_in_metre_x;
    float cells_in_metre_z;
    const uint64_t *marks;
} rp_ground_map;

// Of the leaves of a tree that has some.
rp_ground_map rp_ground_map_build(rp_arena *arena, const rp_box_tree *tree);

// True only if the box meets none of them.
static inline bool rp_ground_map_is_clear(const rp_ground_map *map, const rp_box *box) {
    float column = (box->lowest.x - map->lowest_x) * map->cells_in_metre_x;
    float row = (box->lowest.z - map->lowest_z) * map->cells_in_metre_z;
    if (!(rp_max(box->highest.x - box->lowest.x, box->highest.z - box->lowest.z) <=
          RP_GROUND_MAP_SPAN_METRES)) {
        return false;
    }
    if (!(column >= 0 && row >= 0 && rp_max(column, row) < RP_GROUND_MAP_CELLS)) {
        return true;
    }
    uint32_t cell = (uint32_t)row * RP_GROUND_MAP_CELLS + (uint32_t)column;
    return (map->marks[cell / 64] >> cell % 64 & 1) == 0;
}

#endif
