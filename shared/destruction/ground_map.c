#include "destruction/ground_map.h"

// Beyond any rounding, and the slack of a probe.
static const float margin_metres = 0.02F;

static rp_box corners_that_reach(rp_box box) {
    const rp_vec3 span = {RP_GROUND_MAP_SPAN_METRES, 0, RP_GROUND_MAP_SPAN_METRES};
    return rp_box_grow((rp_box){rp_vec3_subtract(box.lowest, span), box.highest}, margin_metres);
}

static uint32_t cell_at(float offset, float cells_in_metre) {
    return (uint32_t)rp_clamp(offset * cells_in_metre, 0, RP_GROUND_MAP_CELLS - 1);
}

static void mark(const rp_ground_map *map, uint64_t *marks, rp_box box) {
    uint32_t first_column = cell_at(box.lowest.x - map->lowest_x, map->cells_in_metre_x);
    uint32_t last_column = cell_at(box.highest.x - map->lowest_x, map->cells_in_metre_x);
    uint32_t last_row = cell_at(box.highest.z - map->lowest_z, map->cells_in_metre_z);
    for (uint32_t row = cell_at(box.lowest.z - map->lowest_z, map->cells_in_metre_z);
         row <= last_row; row++) {
        for (uint32_t word = first_column / 64; word <= last_column / 64; word++) {
            uint32_t first = rp_max_u32(first_column, 64 * word) % 64;
            uint32_t last = rp_min_u32(last_column, 64 * word + 63) % 64;
            marks[row * RP_GROUND_MAP_CELLS / 64 + word] |=
                UINT64_MAX << first & UINT64_MAX >> (63 - last);
        }
    }
}

rp_ground_map rp_ground_map_build(rp_arena *arena, const rp_box_tree *tree) {
    uint64_t *marks = RP_ARENA_NEW(arena, uint64_t, RP_GROUND_MAP_CELLS * RP_GROUND_MAP_CELLS / 64);
    rp_box all = corners_that_reach(tree->nodes[0].box);
    rp_ground_map map = {all.lowest.x, all.lowest.z,
                         RP_GROUND_MAP_CELLS / (all.highest.x - all.lowest.x),
                         RP_GROUND_MAP_CELLS / (all.highest.z - all.lowest.z), marks};
    for (uint32_t index = 0; index < tree->node_count; index++) {
        if (tree->nodes[index].end == index + 1) {
            mark(&map, marks, corners_that_reach(tree->nodes[index].box));
        }
    }
    return map;
}
