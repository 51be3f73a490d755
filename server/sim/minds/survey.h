// The first half of making a block of a navmesh: the tiles of each column, and which neighbours
// each leads to. A survey also holds a rim of one column from the blocks around.
#ifndef RP_MINDS_SURVEY_H
#define RP_MINDS_SURVEY_H

#include "sim/minds/routes.h"

enum {
    RP_SURVEY_SIDE = RP_BLOCK_CELLS + 2,
    RP_SURVEY_COLUMNS = RP_SURVEY_SIDE * RP_SURVEY_SIDE,
    RP_NO_TILE = UINT16_MAX,
};

// Of one block: a word for each z, with a bit for each x.
typedef struct {
    uint32_t rows[RP_BLOCK_CELLS];
} rp_column_set;

typedef struct {
    float height;
    uint32_t room;    // only those of the rim have one yet
    uint16_t next[2]; // the tile a cell further along each axis, or RP_NO_TILE
} rp_survey_tile;

typedef struct {
    uint32_t block;
    uint32_t origin[2];  // the block's first cell
    rp_column_set stale; // these are measured, and the rest are copied
    uint32_t filled_count;
    uint32_t joined_count;
    bool has_news; // else the block is right as it is
    uint8_t counts[RP_SURVEY_COLUMNS];
    rp_survey_tile tiles[RP_MAX_STOREYS * RP_SURVEY_COLUMNS];
} rp_survey;

// No block of the navmesh may change until the survey is laid out.
void rp_survey_begin(rp_survey *survey, const rp_navmesh *navmesh, uint32_t block,
                     const rp_column_set *stale);

// Takes what it does from `work`, which the last column may overdraw. True once it is complete.
bool rp_survey_advance(rp_survey *survey, const rp_navmesh *navmesh, int64_t *work);

// navmesh_build.c: replaces the block, and tells the routes, which may be NULL. Returns the work
// that it took.
uint32_t rp_survey_lay_out(rp_survey *survey, rp_navmesh *navmesh, rp_routes *routes);

static inline uint16_t rp_survey_tile_at(uint32_t column, uint32_t storey) {
    return (uint16_t)(storey * RP_SURVEY_COLUMNS + column);
}

// Where a column is in the grid. Before the grid's first cell it wraps round, to beyond its last.
static inline uint32_t rp_survey_cell(const rp_survey *survey, uint32_t column, uint32_t axis) {
    return survey->origin[axis] + (axis == 0 ? column % RP_SURVEY_SIDE : column / RP_SURVEY_SIDE) -
           1;
}

static inline bool rp_survey_is_inner(uint32_t column) {
    return column % RP_SURVEY_SIDE - 1 < RP_BLOCK_CELLS &&
           column / RP_SURVEY_SIDE - 1 < RP_BLOCK_CELLS;
}

#endif
