// The second half of making a block: tiles are gathered into rooms, and rooms get their doors.
#include "sim/minds/survey.h"

#include <stdlib.h>

enum {
    MAX_DOORS = 250,        // a room's are numbered in a byte
    MAX_SIDE_CELLS = 65000, // and cells in two
    WORK_FOR_ROOM = 24,
};

typedef struct {
    rp_survey *survey;
    rp_navmesh *navmesh;
    rp_routes *routes; // or NULL
    uint32_t work;
} layout;

// The tiles of a room, by z and then x.
typedef struct {
    uint16_t tiles[RP_BLOCK_CELLS + 1][RP_BLOCK_CELLS];
    uint32_t size[2];
} patch;

static void tell_of(layout *self, uint32_t room) {
    self->work += WORK_FOR_ROOM;
    if (self->routes != NULL) {
        rp_routes_note_change(self->routes, room);
    }
}

static void remove_room(layout *self, uint32_t number) {
    rp_navmesh *navmesh = self->navmesh;
    rp_room *room = &navmesh->rooms.items[number];
    for (uint32_t index = 0; index < room->door_count; index++) {
        const rp_door *door = &room->doors[index];
        if (door->room != RP_NO_ROOM) {
            navmesh->rooms.items[door->room].doors[door->back].room = RP_NO_ROOM;
            navmesh->door_count -= 2;
        }
    }
    rp_pool_give_back(&navmesh->pool, room->doors);
    *room = (rp_room){.next_unused = navmesh->first_unused};
    navmesh->first_unused = number;
    tell_of(self, number);
}

static void remove_block(layout *self) {
    rp_navmesh *navmesh = self->navmesh;
    rp_block *block = navmesh->blocks[self->survey->block];
    for (uint32_t tile = 0; block != NULL && tile < block->first_tiles[RP_BLOCK_COLUMNS]; tile++) {
        uint32_t room = block->tiles[tile].room;
        if (room != RP_NO_ROOM && navmesh->rooms.items[room].to[0] != 0) {
            remove_room(self, room);
        }
    }
    rp_pool_give_back(&navmesh->pool, block);
    navmesh->blocks[self->survey->block] = NULL;
}

static bool is_free(const rp_survey *survey, uint16_t tile) {
    return tile != RP_NO_TILE && survey->tiles[tile].room == RP_NO_ROOM &&
           rp_survey_is_inner(tile % RP_SURVEY_COLUMNS);
}

static bool add_row(const rp_survey *survey, patch *grown) {
    const uint16_t *last = grown->tiles[grown->size[1] - 1];
    uint16_t *row = grown->tiles[grown->size[1]];
    for (uint32_t x = 0; x < grown->size[0]; x++) {
        row[x] = survey->tiles[last[x]].next[1];
        if (!is_free(survey, row[x]) || (x > 0 && survey->tiles[row[x - 1]].next[0] != row[x])) {
            return false;
        }
    }
    grown->size[1]++;
    return true;
}

static void grow(const rp_survey *survey, uint16_t seed, patch *grown) {
    grown->size[0] = 0;
    grown->size[1] = 1;
    for (uint16_t tile = seed; is_free(survey, tile); tile = survey->tiles[tile].next[0]) {
        grown->tiles[0][grown->size[0]++] = tile;
    }
    while (add_row(survey, grown)) {
    }
}

// RP_NO_ROOM at the limit.
static uint32_t take_room(rp_navmesh *navmesh) {
    uint32_t number = navmesh->first_unused;
    if (number != RP_NO_ROOM) {
        navmesh->first_unused = navmesh->rooms.items[number].next_unused;
    } else if (navmesh->rooms.count < navmesh->room_limit) {
        number = navmesh->rooms.count;
        *RP_LIST_PUSH(navmesh->rooms) = (rp_room){0};
    }
    return number;
}

static void add_room(layout *self, uint16_t seed) {
    rp_survey *survey = self->survey;
    uint32_t number = take_room(self->navmesh);
    if (number == RP_NO_ROOM) {
        return;
    }
    patch grown;
    grow(survey, seed, &grown);
    for (uint32_t row = 0; row < grown.size[1]; row++) {
        for (uint32_t index = 0; index < grown.size[0]; index++) {
            survey->tiles[grown.tiles[row][index]].room = number;
        }
    }
    rp_room *room = &self->navmesh->rooms.items[number];
    for (uint32_t axis = 0; axis < 2; axis++) {
        room->from[axis] = (uint16_t)rp_survey_cell(survey, seed % RP_SURVEY_COLUMNS, axis);
        room->to[axis] = (uint16_t)(room->from[axis] + grown.size[axis]);
    }
    self->work += WORK_FOR_ROOM;
}

static uint32_t unused_door(const rp_room *room) {
    uint32_t index = 0;
    while (index < room->door_count && room->doors[index].room != RP_NO_ROOM) {
        index++;
    }
    return index;
}

static void put_door(rp_pool *pool, rp_room *room, uint32_t index, rp_door door) {
    size_t size = sizeof door * (index + 1);
    if (room->doors == NULL || size > rp_pool_block_size(room->doors)) {
        rp_door *larger = rp_pool_take(pool, size + 3 * sizeof door);
        if (room->doors != NULL) {
            memcpy(larger, room->doors, sizeof door * room->door_count);
        }
        rp_pool_give_back(pool, room->doors);
        room->doors = larger;
    }
    room->doors[index] = door;
    room->door_count = rp_max_u32(room->door_count, index + 1);
}

static void add_door(rp_navmesh *navmesh, uint32_t room, rp_door door) {
    rp_room *here = &navmesh->rooms.items[room];
    rp_room *there = &navmesh->rooms.items[door.room];
    uint32_t outward = unused_door(here);
    uint32_t inward = unused_door(there);
    if (outward < MAX_DOORS && inward < MAX_DOORS) {
        door.back = (uint8_t)inward;
        put_door(&navmesh->pool, here, outward, door);
        door.room = room;
        door.back = (uint8_t)outward;
        put_door(&navmesh->pool, there, inward, door);
        navmesh->door_count += 2;
    }
}

// False if the room has no door that ends where this one begins.
static bool widen_door(rp_navmesh *navmesh, uint32_t room, const rp_door *added) {
    const rp_room *here = &navmesh->rooms.items[room];
    for (uint32_t index = 0; index < here->door_count; index++) {
        rp_door *door = &here->doors[index];
        if (door->room == added->room && door->axis == added->axis && door->to == added->from) {
            door->to = added->to;
            navmesh->rooms.items[door->room].doors[door->back].to = added->to;
            return true;
        }
    }
    return false;
}

static void open_way(layout *self, uint16_t number, uint8_t axis) {
    const rp_survey *survey = self->survey;
    const rp_survey_tile *tile = &survey->tiles[number];
    uint16_t beyond = tile->next[axis];
    uint32_t other = beyond != RP_NO_TILE ? survey->tiles[beyond].room : RP_NO_ROOM;
    if (other == tile->room || other == RP_NO_ROOM || tile->room == RP_NO_ROOM) {
        return;
    }
    uint32_t column = number % RP_SURVEY_COLUMNS;
    uint16_t cell = (uint16_t)rp_survey_cell(survey, column, 1U - axis);
    rp_door door = {.room = other,
                    .height = tile->height,
                    .line = (uint16_t)(rp_survey_cell(survey, column, axis) + 1),
                    .from = cell,
                    .to = cell + 1,
                    .axis = axis};
    if (widen_door(self->navmesh, tile->room, &door)) {
        return;
    }
    add_door(self->navmesh, tile->room, door);
    if (!rp_survey_is_inner(column)) {
        tell_of(self, tile->room);
    } else if (!rp_survey_is_inner(beyond % RP_SURVEY_COLUMNS)) {
        tell_of(self, other);
    }
}

// Returns how many tiles the block has.
static uint32_t add_rooms(layout *self) {
    uint32_t count = 0;
    for (uint32_t column = 0; column < RP_SURVEY_COLUMNS; column++) {
        for (uint32_t storey = 0; storey < self->survey->counts[column]; storey++) {
            count += rp_survey_is_inner(column);
            if (is_free(self->survey, rp_survey_tile_at(column, storey))) {
                add_room(self, rp_survey_tile_at(column, storey));
            }
        }
    }
    return count;
}

static void add_doors(layout *self) {
    for (uint32_t column = 0; column < RP_SURVEY_COLUMNS; column++) {
        for (uint32_t storey = 0; storey < self->survey->counts[column]; storey++) {
            open_way(self, rp_survey_tile_at(column, storey), 0);
            open_way(self, rp_survey_tile_at(column, storey), 1);
        }
    }
}

static rp_block *copy_tiles(const rp_survey *survey, rp_pool *pool, uint32_t tile_count) {
    rp_block *block = rp_pool_take(pool, sizeof *block + sizeof(rp_tile) * tile_count);
    uint16_t count = 0;
    for (uint32_t inner = 0; inner < RP_BLOCK_COLUMNS; inner++) {
        uint32_t column =
            (inner / RP_BLOCK_CELLS + 1) * RP_SURVEY_SIDE + inner % RP_BLOCK_CELLS + 1;
        block->first_tiles[inner] = count;
        for (uint32_t storey = 0; storey < survey->counts[column]; storey++) {
            const rp_survey_tile *tile = &survey->tiles[rp_survey_tile_at(column, storey)];
            block->tiles[count++] = (rp_tile){tile->height, tile->room};
        }
    }
    block->first_tiles[RP_BLOCK_COLUMNS] = count;
    return block;
}

uint32_t rp_survey_lay_out(rp_survey *survey, rp_navmesh *navmesh, rp_routes *routes) {
    if (!survey->has_news) {
        return 0;
    }
    layout self = {survey, navmesh, routes, 0};
    remove_block(&self);
    uint32_t tile_count = add_rooms(&self);
    add_doors(&self);
    if (tile_count > 0) {
        navmesh->blocks[survey->block] = copy_tiles(survey, &navmesh->pool, tile_count);
    }
    return self.work + tile_count;
}

static void lay_grid(rp_navmesh *navmesh) {
    rp_vec3 extent = rp_vec3_subtract(navmesh->level->highest, navmesh->level->lowest);
    uint32_t *size = navmesh->size;
    for (;;) {
        size[0] = (uint32_t)(extent.x / navmesh->cell_size) + 1;
        size[1] = (uint32_t)(extent.z / navmesh->cell_size) + 1;
        if (rp_max_u32(size[0], size[1]) <= MAX_SIDE_CELLS &&
            size[0] * size[1] <= RP_MAX_NAVMESH_COLUMNS) {
            break;
        }
        navmesh->cell_size *= 1.1F;
    }
    navmesh->size_in_blocks[0] = (size[0] + RP_BLOCK_CELLS - 1) / RP_BLOCK_CELLS;
    navmesh->size_in_blocks[1] = (size[1] + RP_BLOCK_CELLS - 1) / RP_BLOCK_CELLS;
}

rp_navmesh rp_navmesh_build(const rp_level *level, const rp_walker *walker) {
    rp_level bare = *level;
    bare.obstacles = (rp_obstacles){0};
    rp_navmesh navmesh = {.level = &bare,
                          .walker = *walker,
                          .corner = level->lowest,
                          .cell_size = rp_clamp(0.75F * walker->radius, 0.25F, 1),
                          .room_limit = RP_NO_ROOM,
                          .first_unused = RP_NO_ROOM};
    lay_grid(&navmesh);
    uint32_t block_count = navmesh.size_in_blocks[0] * navmesh.size_in_blocks[1];
    navmesh.blocks = RP_ARENA_NEW(&navmesh.pool.arena, rp_block *, block_count);
    rp_column_set all;
    memset(&all, 0xff, sizeof all);
    rp_survey *survey = rp_allocate(1, sizeof *survey);
    for (uint32_t block = 0; block < block_count; block++) {
        rp_survey_begin(survey, &navmesh, block, &all);
        rp_survey_advance(survey, &navmesh, &(int64_t){INT64_MAX});
        rp_survey_lay_out(survey, &navmesh, NULL);
    }
    free(survey);
    navmesh.level = level;
    navmesh.room_limit = navmesh.rooms.count;
    return navmesh;
}

void rp_navmesh_release(rp_navmesh *navmesh) {
    free(navmesh->rooms.items);
    rp_pool_release(&navmesh->pool);
}
