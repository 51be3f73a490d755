// Where a walker of one size can go in a level: rectangles of a grid, in as many storeys as the
// level has, and the doors between them. Within a rectangle, every straight line can be walked.
// The grid is made of square blocks. No room spans two, so each can be made anew by itself.
#ifndef RP_MINDS_NAVMESH_H
#define RP_MINDS_NAVMESH_H

#include "base/memory.h"
#include "base/pool.h"
#include "character/motion.h"

enum {
    RP_MAX_NAVMESH_COLUMNS = 1 << 20, // a larger level gets larger cells
    RP_MAX_STOREYS = 16,              // of one column, from below
    RP_BLOCK_CELLS = 24,              // along a side
    RP_BLOCK_COLUMNS = RP_BLOCK_CELLS * RP_BLOCK_CELLS,
};

#define RP_NO_ROOM UINT32_MAX

// A place seen from above, in cells: x, then z.
typedef struct {
    float on[2];
} rp_navmesh_point;

typedef struct {
    uint32_t room; // that it leads to; RP_NO_ROOM for a door that is gone
    float height;
    uint16_t line; // where it lies on the axis that it crosses
    uint16_t from; // and what it spans of the other one
    uint16_t to;
    uint8_t axis;
    uint8_t back; // the same door among those of that room
} rp_door;

// A door keeps its number for as long as both of its rooms last.
typedef struct {
    uint16_t from[2]; // in cells
    uint16_t to[2];   // just past it; 0 if the room is gone
    uint32_t door_count;
    uint32_t next_unused; // of a room that is gone
    rp_door *doors;
} rp_room;

// Ground under the middle of a cell.
typedef struct {
    float height;
    uint32_t room;
} rp_tile;

typedef struct {
    uint16_t first_tiles[RP_BLOCK_COLUMNS + 1]; // by column, and one more
    rp_tile tiles[];                            // a column's are in rising order
} rp_block;

typedef struct {
    const rp_level *level;
    rp_walker walker;
    rp_vec3 corner;
    float cell_size;
    uint32_t size[2];
    uint32_t size_in_blocks[2];
    rp_block **blocks; // NULL for one without ground
    RP_LIST(rp_room) rooms;
    uint32_t room_limit;
    uint32_t first_unused; // or RP_NO_ROOM
    uint32_t door_count;
    rp_pool pool;
} rp_navmesh;

// Of the level's own triangles: its obstacles count only in the blocks that are made anew.
rp_navmesh rp_navmesh_build(const rp_level *level, const rp_walker *walker);
void rp_navmesh_release(rp_navmesh *navmesh);

typedef struct {
    const rp_tile *items;
    uint32_t count;
} rp_column;

// One beyond the grid is empty.
static inline rp_column rp_navmesh_column(const rp_navmesh *navmesh, uint32_t x, uint32_t z) {
    if (x >= navmesh->size[0] || z >= navmesh->size[1]) {
        return (rp_column){0};
    }
    const rp_block *block =
        navmesh->blocks[z / RP_BLOCK_CELLS * navmesh->size_in_blocks[0] + x / RP_BLOCK_CELLS];
    if (block == NULL) {
        return (rp_column){0};
    }
    const uint16_t *range =
        &block->first_tiles[z % RP_BLOCK_CELLS * RP_BLOCK_CELLS + x % RP_BLOCK_CELLS];
    return (rp_column){block->tiles + range[0], (uint32_t)(range[1] - range[0])};
}

// The room that the feet are in, beside or above; or RP_NO_ROOM.
uint32_t rp_navmesh_locate(const rp_navmesh *navmesh, rp_vec3 feet);

typedef struct {
    float fraction; // of the way that can be walked
    uint32_t room;  // where that ends
} rp_navmesh_walk;

// Goes straight from a place in `room` towards another, whose height plays no part.
rp_navmesh_walk rp_navmesh_walk_line(const rp_navmesh *navmesh, uint32_t room, rp_vec3 from,
                                     rp_vec3 to);

// The nearest point that is well inside the room.
rp_navmesh_point rp_room_clamp(const rp_room *room, rp_navmesh_point point);

// Only then can a wall or a ledge lie unnoticed between the middles of two cells.
static inline bool rp_navmesh_is_coarse(const rp_navmesh *navmesh) {
    return navmesh->cell_size >= 1.5F * navmesh->walker.radius;
}

static inline rp_navmesh_point rp_navmesh_point_of(const rp_navmesh *navmesh, rp_vec3 place) {
    return (rp_navmesh_point){{(place.x - navmesh->corner.x) / navmesh->cell_size,
                               (place.z - navmesh->corner.z) / navmesh->cell_size}};
}

static inline rp_vec3 rp_navmesh_place(const rp_navmesh *navmesh, rp_navmesh_point point,
                                       float height) {
    return (rp_vec3){navmesh->corner.x + point.on[0] * navmesh->cell_size, height,
                     navmesh->corner.z + point.on[1] * navmesh->cell_size};
}

#endif
