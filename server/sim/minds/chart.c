#include "sim/minds/chart.h"

#include "sim/minds/survey.h"

// Set aside so that a tick takes nothing from the heap. What is never used is never resident.
enum { RESERVE_BYTES = 8 << 20, RESERVE_BYTES_FOR_BLOCK = 64 << 10 };

enum { NEAR_BLOCKS = 2, BLOCKS_IN_WORK = 8 };

typedef struct {
    rp_column_set columns;
    float urgency; // the squared distance of the nearest that has asked for it
    bool is_stale;
    bool is_queued;
} backlog;

typedef struct rp_upkeep {
    backlog *backlogs; // by block
    uint32_t stale_count;
    uint32_t *queue;
    uint32_t queue_count;
    bool wants_more;
    rp_vec3 lost_place;
    bool is_surveying;
    rp_survey survey;
} rp_upkeep;

// Of cells or of blocks, with both ends.
typedef struct {
    uint32_t first[2];
    uint32_t last[2];
} span;

static span cells_under(const rp_navmesh *navmesh, rp_box box) {
    rp_navmesh_point lowest = rp_navmesh_point_of(navmesh, box.lowest);
    rp_navmesh_point highest = rp_navmesh_point_of(navmesh, box.highest);
    span cells;
    for (int axis = 0; axis < 2; axis++) {
        float last = (float)navmesh->size[axis] - 1;
        cells.first[axis] = (uint32_t)rp_clamp(lowest.on[axis], 0, last);
        cells.last[axis] = (uint32_t)rp_clamp(highest.on[axis], 0, last);
    }
    return cells;
}

static span blocks_of(span cells) {
    return (span){{cells.first[0] / RP_BLOCK_CELLS, cells.first[1] / RP_BLOCK_CELLS},
                  {cells.last[0] / RP_BLOCK_CELLS, cells.last[1] / RP_BLOCK_CELLS}};
}

static span blocks_near(const rp_navmesh *navmesh, rp_vec3 place, float metres) {
    return blocks_of(cells_under(navmesh, rp_box_grow((rp_box){place, place}, metres)));
}

static uint32_t block_count(const rp_navmesh *navmesh) {
    return navmesh->size_in_blocks[0] * navmesh->size_in_blocks[1];
}

static float squared_distance_to(const rp_navmesh *navmesh, uint32_t block, rp_vec3 place) {
    rp_navmesh_point point = rp_navmesh_point_of(navmesh, place);
    uint32_t on[2] = {block % navmesh->size_in_blocks[0], block / navmesh->size_in_blocks[0]};
    float squared = 0;
    for (int axis = 0; axis < 2; axis++) {
        float gap = point.on[axis] - ((float)on[axis] + 0.5F) * RP_BLOCK_CELLS;
        squared += gap * gap;
    }
    return squared;
}

static void enqueue(rp_upkeep *upkeep, uint32_t block, float urgency) {
    backlog *waiting = &upkeep->backlogs[block];
    if (!waiting->is_queued) {
        waiting->is_queued = true;
        waiting->urgency = urgency;
        upkeep->queue[upkeep->queue_count++] = block;
    }
    waiting->urgency = rp_min(waiting->urgency, urgency);
}

static void mark_cells(rp_column_set *columns, span cells, uint32_t block_x, uint32_t block_z) {
    const uint32_t origin[2] = {block_x * RP_BLOCK_CELLS, block_z * RP_BLOCK_CELLS};
    for (int axis = 0; axis < 2; axis++) {
        cells.first[axis] = rp_max_u32(cells.first[axis], origin[axis]) - origin[axis];
        cells.last[axis] = rp_min_u32(cells.last[axis] - origin[axis], RP_BLOCK_CELLS - 1);
    }
    for (uint32_t row = cells.first[1]; row <= cells.last[1]; row++) {
        columns->rows[row] |= (2U << cells.last[0]) - (1U << cells.first[0]);
    }
}

// A column depends on all that the walker's capsule, or its own cell, could touch.
static void mark_box(rp_chart *chart, rp_box box, bool is_queued) {
    const rp_navmesh *navmesh = &chart->navmesh;
    rp_upkeep *upkeep = chart->upkeep;
    span cells = cells_under(
        navmesh, rp_box_grow(box, rp_max(navmesh->walker.radius, navmesh->cell_size / 2)));
    span blocks = blocks_of(cells);
    for (uint32_t z = blocks.first[1]; z <= blocks.last[1]; z++) {
        for (uint32_t x = blocks.first[0]; x <= blocks.last[0]; x++) {
            uint32_t block = z * navmesh->size_in_blocks[0] + x;
            backlog *marked = &upkeep->backlogs[block];
            mark_cells(&marked->columns, cells, x, z);
            upkeep->stale_count += !marked->is_stale;
            marked->is_stale = true;
            if (is_queued) {
                enqueue(upkeep, block, FLT_MAX);
            }
        }
    }
}

void rp_chart_note_change(rp_chart *chart, rp_box box) {
    mark_box(chart, box, true);
}

void rp_chart_want_near(rp_chart *chart, rp_vec3 place) {
    const rp_navmesh *navmesh = &chart->navmesh;
    if (chart->upkeep->stale_count == 0) {
        return;
    }
    span blocks = blocks_near(navmesh, place, NEAR_BLOCKS * RP_BLOCK_CELLS * navmesh->cell_size);
    for (uint32_t z = blocks.first[1]; z <= blocks.last[1]; z++) {
        for (uint32_t x = blocks.first[0]; x <= blocks.last[0]; x++) {
            uint32_t block = z * navmesh->size_in_blocks[0] + x;
            if (chart->upkeep->backlogs[block].is_stale) {
                enqueue(chart->upkeep, block, squared_distance_to(navmesh, block, place));
            }
        }
    }
}

void rp_chart_want_more(rp_chart *chart, rp_vec3 place) {
    chart->upkeep->wants_more = chart->upkeep->stale_count > 0;
    chart->upkeep->lost_place = place;
}

bool rp_chart_is_stale_near(const rp_chart *chart, rp_vec3 place, float metres) {
    const rp_upkeep *upkeep = chart->upkeep;
    if (upkeep->stale_count == 0 && !upkeep->is_surveying) {
        return false;
    }
    span blocks = blocks_near(&chart->navmesh, place, metres);
    for (uint32_t z = blocks.first[1]; z <= blocks.last[1]; z++) {
        for (uint32_t x = blocks.first[0]; x <= blocks.last[0]; x++) {
            uint32_t block = z * chart->navmesh.size_in_blocks[0] + x;
            if (upkeep->backlogs[block].is_stale ||
                (upkeep->is_surveying && upkeep->survey.block == block)) {
                return true;
            }
        }
    }
    return false;
}

bool rp_chart_is_busy(const rp_chart *chart) {
    return chart->upkeep->is_surveying || chart->upkeep->queue_count > 0;
}

static void enqueue_nearest(rp_chart *chart, rp_vec3 place) {
    uint32_t nearest = 0;
    float least = FLT_MAX;
    for (uint32_t block = 0; block < block_count(&chart->navmesh); block++) {
        if (chart->upkeep->backlogs[block].is_stale &&
            squared_distance_to(&chart->navmesh, block, place) < least) {
            least = squared_distance_to(&chart->navmesh, block, place);
            nearest = block;
        }
    }
    if (least < FLT_MAX) {
        enqueue(chart->upkeep, nearest, least);
    }
}

// What changes in the block from now on makes it stale again.
static void begin_most_urgent(rp_chart *chart) {
    rp_upkeep *upkeep = chart->upkeep;
    uint32_t *queue = upkeep->queue;
    uint32_t best = 0;
    for (uint32_t index = 1; index < upkeep->queue_count; index++) {
        if (upkeep->backlogs[queue[index]].urgency < upkeep->backlogs[queue[best]].urgency) {
            best = index;
        }
    }
    backlog *chosen = &upkeep->backlogs[queue[best]];
    rp_survey_begin(&upkeep->survey, &chart->navmesh, queue[best], &chosen->columns);
    memmove(queue + best, queue + best + 1, sizeof *queue * (--upkeep->queue_count - best));
    *chosen = (backlog){0};
    upkeep->stale_count--;
    upkeep->is_surveying = true;
}

void rp_chart_survey(rp_chart *chart, int64_t *work) {
    rp_upkeep *upkeep = chart->upkeep;
    if (upkeep->wants_more && !rp_chart_is_busy(chart)) {
        upkeep->wants_more = false;
        enqueue_nearest(chart, upkeep->lost_place);
        *work -= block_count(&chart->navmesh) / BLOCKS_IN_WORK;
    }
    while (*work > 0 && rp_chart_is_busy(chart)) {
        if (!upkeep->is_surveying) {
            *work -= upkeep->queue_count / BLOCKS_IN_WORK;
            begin_most_urgent(chart);
        }
        if (rp_survey_advance(&upkeep->survey, &chart->navmesh, work)) {
            *work -= rp_survey_lay_out(&upkeep->survey, &chart->navmesh, chart->routes);
            upkeep->is_surveying = false;
        }
    }
}

// A chart may be made during a match, when rubble already lies beyond the sites.
static void mark_rubble(rp_chart *chart, const rp_wreck *wreck) {
    for (uint32_t index = 0; index < wreck->pieces.count; index++) {
        mark_box(chart, ((const rp_piece *)wreck->pieces.items[index])->box, false);
    }
}

static void add_upkeep(rp_chart *chart, const rp_ruin *ruin) {
    const rp_site_plan *plan = ruin->plan;
    rp_navmesh *navmesh = &chart->navmesh;
    rp_arena *arena = &navmesh->pool.arena;
    chart->upkeep = RP_ARENA_NEW(arena, rp_upkeep, 1);
    chart->upkeep->backlogs = RP_ARENA_NEW(arena, backlog, block_count(navmesh));
    chart->upkeep->queue = RP_ARENA_NEW(arena, uint32_t, block_count(navmesh));
    for (const rp_site *site = plan->sites; site < plan->sites + plan->site_count; site++) {
        mark_box(chart, rp_box_out_of(site->structure->box, &site->placement), false);
    }
    for (uint32_t index = 0; index < ruin->touched.count; index++) {
        mark_rubble(chart, ruin->touched.items[index]);
    }
    navmesh->room_limit += RP_MAX_RUIN_ROOMS;
    RP_LIST_RESERVE(navmesh->rooms, navmesh->room_limit);
    rp_arena_reserve(arena,
                     RESERVE_BYTES + (size_t)chart->upkeep->stale_count * RESERVE_BYTES_FOR_BLOCK);
    int64_t work = RP_MAX_FIRST_SURVEY;
    while (work > 0 && chart->upkeep->stale_count > 0) {
        rp_chart_want_more(chart, navmesh->level->spawns[0].position);
        rp_chart_survey(chart, &work);
    }
}

rp_chart *rp_chart_create(rp_arena *arena, const rp_level *level, const rp_ruin *ruin,
                          const rp_walker *walker, uint32_t tick_rate) {
    rp_chart *chart = RP_ARENA_NEW(arena, rp_chart, 1);
    chart->navmesh = rp_navmesh_build(level, walker);
    if (ruin != NULL) {
        add_upkeep(chart, ruin);
    }
    chart->routes = rp_routes_create(&chart->arena, &chart->navmesh, tick_rate);
    return chart;
}

void rp_chart_release(rp_chart *chart) {
    rp_navmesh_release(&chart->navmesh);
    rp_arena_release(&chart->arena);
}
