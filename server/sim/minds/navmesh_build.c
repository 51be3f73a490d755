// The second half of making a navmesh: tiles are gathered into rooms, and rooms get their doors.
#include "sim/minds/survey.h"

#include <stdlib.h>

// A room's doors are numbered in a byte.
enum { MAX_DOORS = 250 };

typedef struct {
    uint32_t room; // that it leads from
    rp_door door;
} opening;

typedef struct {
    rp_survey survey;
    RP_LIST(rp_room) rooms;
    RP_LIST(opening) openings;
} draft;

// The tiles of a room, by z and then x.
typedef struct {
    uint32_t tiles[RP_MAX_ROOM_CELLS + 1][RP_MAX_ROOM_CELLS];
    uint32_t size[2];
} patch;

static rp_navmesh lay_grid(const rp_level *level, const rp_walker *walker) {
    rp_vec3 extent = rp_vec3_subtract(level->highest, level->lowest);
    rp_navmesh navmesh = {.level = level,
                          .walker = *walker,
                          .corner = level->lowest,
                          .cell_size = rp_clamp(0.75F * walker->radius, 0.25F, 1)};
    for (;;) {
        navmesh.size[0] = (uint32_t)(extent.x / navmesh.cell_size) + 1;
        navmesh.size[1] = (uint32_t)(extent.z / navmesh.cell_size) + 1;
        if (navmesh.size[0] * navmesh.size[1] <= RP_MAX_NAVMESH_COLUMNS) {
            return navmesh;
        }
        navmesh.cell_size *= 1.1F;
    }
}

static bool is_free(const rp_survey *survey, uint32_t tile) {
    return tile != RP_NO_TILE && survey->tiles.items[tile].room == RP_NO_ROOM;
}

static bool add_row(const rp_survey *survey, patch *grown) {
    const uint32_t *last = grown->tiles[grown->size[1] - 1];
    uint32_t *row = grown->tiles[grown->size[1]];
    for (uint32_t x = 0; x < grown->size[0]; x++) {
        row[x] = survey->next[last[x]][1];
        if (!is_free(survey, row[x]) || (x > 0 && survey->next[row[x - 1]][0] != row[x])) {
            return false;
        }
    }
    grown->size[1]++;
    return true;
}

static void grow(const rp_survey *survey, uint32_t seed, patch *grown) {
    grown->size[0] = 0;
    grown->size[1] = 1;
    for (uint32_t tile = seed; is_free(survey, tile) && grown->size[0] < RP_MAX_ROOM_CELLS;
         tile = survey->next[tile][0]) {
        grown->tiles[0][grown->size[0]++] = tile;
    }
    while (grown->size[1] < RP_MAX_ROOM_CELLS && add_row(survey, grown)) {
    }
}

static void add_room(draft *self, uint32_t seed, uint32_t x, uint32_t z) {
    patch grown;
    grow(&self->survey, seed, &grown);
    for (uint32_t row = 0; row < grown.size[1]; row++) {
        for (uint32_t index = 0; index < grown.size[0]; index++) {
            self->survey.tiles.items[grown.tiles[row][index]].room = self->rooms.count;
        }
    }
    // Until the doors are placed, `first_door` holds the room's first tile.
    *RP_LIST_PUSH(self->rooms) =
        (rp_room){.from = {(uint16_t)x, (uint16_t)z},
                  .to = {(uint16_t)(x + grown.size[0]), (uint16_t)(z + grown.size[1])},
                  .first_door = seed};
}

static void add_rooms(draft *self, const rp_navmesh *navmesh) {
    const uint32_t *first_tiles = self->survey.first_tiles;
    for (uint32_t column = 0; column < navmesh->size[0] * navmesh->size[1]; column++) {
        for (uint32_t tile = first_tiles[column]; tile < first_tiles[column + 1]; tile++) {
            if (is_free(&self->survey, tile)) {
                add_room(self, tile, column % navmesh->size[0], column / navmesh->size[0]);
            }
        }
    }
}

static void add_opening(draft *self, uint32_t room, rp_door door) {
    rp_room *rooms = self->rooms.items;
    if (door.room != RP_NO_ROOM && rooms[room].door_count < MAX_DOORS &&
        rooms[door.room].door_count < MAX_DOORS) {
        rooms[room].door_count++;
        rooms[door.room].door_count++;
        *RP_LIST_PUSH(self->openings) = (opening){room, door};
    }
}

// Those on the room's far side along the axis.
static void find_openings(draft *self, uint32_t number, uint8_t axis) {
    const rp_survey *survey = &self->survey;
    const rp_room *room = &self->rooms.items[number];
    uint32_t side = 1U - axis;
    uint32_t tile = room->first_door;
    for (uint32_t cell = room->from[axis] + 1U; cell < room->to[axis]; cell++) {
        tile = survey->next[tile][axis];
    }
    rp_door door = {.room = RP_NO_ROOM};
    for (uint16_t cell = room->from[side]; cell < room->to[side]; cell++) {
        uint32_t beyond = survey->next[tile][axis];
        uint32_t other = beyond != RP_NO_TILE ? survey->tiles.items[beyond].room : RP_NO_ROOM;
        if (other != door.room) {
            add_opening(self, number, door);
            door = (rp_door){.room = other,
                             .height = survey->tiles.items[tile].height,
                             .line = room->to[axis],
                             .from = cell,
                             .axis = axis};
        }
        door.to = cell + 1;
        tile = survey->next[tile][side];
    }
    add_opening(self, number, door);
}

static const rp_door *place_doors(draft *self, rp_arena *arena) {
    rp_door *doors = RP_ARENA_NEW(arena, rp_door, 2 * self->openings.count);
    rp_room *rooms = self->rooms.items;
    uint32_t placed = 0;
    for (uint32_t room = 0; room < self->rooms.count; room++) {
        rooms[room].first_door = placed;
        placed += rooms[room].door_count;
        rooms[room].door_count = 0;
    }
    for (uint32_t index = 0; index < self->openings.count; index++) {
        const opening *found = &self->openings.items[index];
        rp_room *here = &rooms[found->room];
        rp_room *there = &rooms[found->door.room];
        rp_door *out = &doors[here->first_door + here->door_count];
        rp_door *in = &doors[there->first_door + there->door_count];
        *out = found->door;
        *in = found->door;
        in->room = found->room;
        out->back = (uint8_t)there->door_count++;
        in->back = (uint8_t)here->door_count++;
    }
    return doors;
}

rp_navmesh rp_navmesh_build(rp_arena *arena, const rp_level *level, const rp_walker *walker) {
    rp_navmesh navmesh = lay_grid(level, walker);
    draft self = {.survey = rp_survey_make(&navmesh)};
    add_rooms(&self, &navmesh);
    for (uint32_t room = 0; room < self.rooms.count; room++) {
        find_openings(&self, room, 0);
        find_openings(&self, room, 1);
    }
    navmesh.doors = place_doors(&self, arena);
    navmesh.door_count = 2 * self.openings.count;
    navmesh.rooms = rp_arena_copy(arena, self.rooms.items, self.rooms.count * sizeof(rp_room));
    navmesh.room_count = self.rooms.count;
    navmesh.first_tiles = rp_arena_copy(arena, self.survey.first_tiles,
                                        (navmesh.size[0] * navmesh.size[1] + 1) * sizeof(uint32_t));
    navmesh.tiles =
        rp_arena_copy(arena, self.survey.tiles.items, self.survey.tiles.count * sizeof(rp_tile));
    rp_survey_release(&self.survey);
    free(self.rooms.items);
    free(self.openings.items);
    return navmesh;
}
