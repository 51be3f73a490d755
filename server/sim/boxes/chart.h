// The broad phase: a grid of every body's bounds on its way from one row of the trail to the next.
// Each is drawn when a search first needs it, and serves until its row is overwritten, so on
// average at most one is drawn in a tick, whatever moments are asked for.
#ifndef RP_BOXES_CHART_H
#define RP_BOXES_CHART_H

#include "sim/boxes/history.h"
#include "sim/boxes/search.h"

// Large and fast bodies have coarser grids, so that they do not widen the search for the rest.
enum { RP_CHART_LAYERS = 3 };

// A sphere and an upright cylinder, each of which holds a body's hit boxes.
typedef struct {
    rp_vec3 centre; // in the later row
    float reach;
    float girth;
    rp_vec3 way_back; // to the earlier
    uint16_t slot;
    int16_t band; // of cells, along z
} rp_bounds;

// Its cells repeat after `side`, along x and z.
typedef struct {
    uint32_t first_cell;
    uint32_t side;
    float cells_in_metre;
    float widest; // girth and way of any of its bodies; 0 if it has none
    float lowest;
    float highest;
    int32_t first_band;
    int32_t last_band;
} rp_chart_layer;

// The largest team has layers of its own, so that its shots do not wade through their allies.
typedef struct rp_chart {
    bool is_drawn;
    uint32_t restart_count; // of the history, when it was drawn
    uint32_t swarm_team;    // 0 if nobody has a team
    rp_chart_layer swarm_layers[RP_CHART_LAYERS];
    rp_chart_layer other_layers[RP_CHART_LAYERS];
    uint32_t cell_count;
    uint16_t *cell_starts;
    uint16_t *ceilings; // by cell: the highest storey that its bodies reach
    rp_bounds *bounds;  // by cell

    // Those who have restarted since, whose bounds in the cells are void.
    uint32_t known_restarts;
    uint32_t stray_count;
    rp_bounds strays[RP_RECENT_RESTARTS];
} rp_chart;

// A body whose bounds a stroke touches. It may be intangible, or gone.
typedef struct rp_lead {
    uint32_t slot;
    float fraction; // of the stroke; none of its boxes is touched sooner
} rp_lead;

// Writes them to the history's `leads`, and returns how many there are. It may leave out
// the members of `spared_team`.
uint32_t rp_chart_search(rp_world *world, const rp_moment *moment, const rp_stroke *stroke,
                         uint32_t spared_team);

// Whether the stroke touches the bounds of one body.
bool rp_bounds_are_touched(const rp_world *world, const rp_moment *moment, const rp_actor *actor,
                           const rp_stroke *stroke);

#endif
