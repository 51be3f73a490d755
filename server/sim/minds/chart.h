// A navmesh and its routes, kept true to the ruin. Ground that has changed is *stale* until its
// block has been surveyed again. So are structures that no mind has come near, in a level that has
// too many to survey when the session starts.
#ifndef RP_MINDS_CHART_H
#define RP_MINDS_CHART_H

#include "destruction/ruin.h"
#include "sim/minds/routes.h"

enum {
    RP_MAX_RUIN_ROOMS = 16384,     // that structures and rubble add to a navmesh
    RP_MAX_TICK_SURVEY = 8000,     // work for all of a world's charts; see survey.c
    RP_MAX_FIRST_SURVEY = 1500000, // for each, when the session starts
};

typedef struct {
    rp_navmesh navmesh;
    rp_routes *routes;
    rp_arena arena; // of the routes: in the world's large pages, their spare room would be resident
    struct rp_upkeep *upkeep; // NULL in a level without structures
} rp_chart;

// `ruin` may be NULL.
rp_chart *rp_chart_create(rp_arena *arena, const rp_level *level, const rp_ruin *ruin,
                          const rp_walker *walker, uint32_t tick_rate);
void rp_chart_release(rp_chart *chart);

// The rest are only for a chart with an upkeep.

void rp_chart_note_change(rp_chart *chart, rp_box box);

// Puts the stale blocks around a place in the queue, the nearest first.
void rp_chart_want_near(rp_chart *chart, rp_vec3 place);

// For a mind that has no way: once the queue is empty, the nearest stale block is surveyed,
// however far off that is.
void rp_chart_want_more(rp_chart *chart, rp_vec3 place);

// Whether a block within so many metres is stale.
bool rp_chart_is_stale_near(const rp_chart *chart, rp_vec3 place, float metres);

bool rp_chart_is_busy(const rp_chart *chart);

// Goes on with the queue, and takes what it does from `work`.
void rp_chart_survey(rp_chart *chart, int64_t *work);

#endif
