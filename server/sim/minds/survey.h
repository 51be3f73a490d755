// The first half of making a navmesh: the tiles of each column, and which neighbours each leads to.
#ifndef RP_MINDS_SURVEY_H
#define RP_MINDS_SURVEY_H

#include "sim/minds/navmesh.h"

#define RP_NO_TILE UINT32_MAX

typedef struct {
    uint32_t *first_tiles;
    RP_LIST(rp_tile) tiles; // in no room yet
    uint32_t (*next)[2];    // by tile: the one a cell further along each axis, or RP_NO_TILE
} rp_survey;

// Of the navmesh, only the level, the walker and the grid are read.
rp_survey rp_survey_make(const rp_navmesh *navmesh);
void rp_survey_release(rp_survey *survey);

#endif
