// A tile is tested with the walker's own capsule against the level's triangles, so a gap is open
// exactly if the body fits through it at the middle of a cell.
#include "sim/minds/survey.h"

#include "character/bvh.h"
#include "destruction/ruin.h"
#include "sim/minds/ground.h"
#include "sim/minds/solidity.h"

enum { MAX_SURFACES = 8 * RP_MAX_STOREYS };

// Work is counted in triangles that are gathered, and other things in what they cost beside one.
enum { GATHERING_WORK = 16, TRACING_WORK = 80, PART_WORK = 4, PIECES_IN_WORK = 8 };

typedef struct {
    float height;
    bool is_walkable;
} surface;

typedef struct {
    surface items[MAX_SURFACES];
    uint32_t count;
} surfaces;

static bool height_under(const rp_facet *facet, rp_vec3 place, float *height) {
    if (fabsf(facet->normal.y) < 1e-3F || rp_facet_is_beyond(facet, place, 1e-3F)) {
        return false;
    }
    rp_vec3 offset = rp_vec3_subtract(place, facet->corners[0]);
    *height = facet->corners[0].y -
              (offset.x * facet->normal.x + offset.z * facet->normal.z) / facet->normal.y;
    return true;
}

// Keeps the lowest, in rising order.
static void add_surface(surfaces *list, surface added) {
    if (list->count == MAX_SURFACES && added.height >= list->items[MAX_SURFACES - 1].height) {
        return;
    }
    uint32_t place = rp_min_u32(list->count, MAX_SURFACES - 1);
    list->count = place + 1;
    for (; place > 0 && list->items[place - 1].height > added.height; place--) {
        list->items[place] = list->items[place - 1];
    }
    list->items[place] = added;
}

static bool has_room(const rp_walker *walker, const rp_nearby *nearby, rp_vec3 feet) {
    float knee = rp_knee_height(walker);
    rp_pill capsule = {{feet.x, feet.y + knee, feet.z},
                       rp_max(walker->height - walker->radius - knee, 0),
                       walker->radius};
    for (uint32_t index = 0; index < nearby->count; index++) {
        const rp_facet *facet = rp_nearby_facet(nearby, index);
        if (rp_facet_plane_gap(facet, &capsule).gap < 0 &&
            rp_facet_nearest(facet, &capsule).gap < 0) {
            return false;
        }
    }
    return true;
}

static bool has_ground_near(const rp_nearby *nearby, rp_vec3 place, float tolerance) {
    for (uint32_t index = 0; index < nearby->count; index++) {
        float height;
        if (height_under(rp_nearby_facet(nearby, index), place, &height) &&
            fabsf(height - place.y) <= tolerance) {
            return true;
        }
    }
    return false;
}

// Ways keep as far from a drop as from a wall.
static bool is_on_brink(const rp_walker *walker, const rp_nearby *nearby, rp_vec3 feet) {
    static const rp_vec3 sides[] = {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
    float reach = 0.9F * walker->radius;
    float tolerance = walker->step_height + rp_steepest_rise(walker, reach);
    for (size_t side = 0; side < RP_COUNT_OF(sides); side++) {
        if (!has_ground_near(nearby, rp_vec3_along(feet, sides[side], reach), tolerance)) {
            return true;
        }
    }
    return false;
}

static bool has_steep_facet(const rp_walker *walker, const rp_nearby *nearby) {
    for (uint32_t index = 0; index < nearby->count; index++) {
        if (fabsf(rp_nearby_facet(nearby, index)->normal.y) < walker->min_ground_normal_y) {
            return true;
        }
    }
    return false;
}

// A cell that is wider than the body may hold a wall or a ledge beside its middle.
static bool is_broken(const rp_navmesh *navmesh, const rp_nearby *nearby, rp_vec3 middle) {
    if (!rp_navmesh_is_coarse(navmesh) || !has_steep_facet(&navmesh->walker, nearby)) {
        return false;
    }
    for (int corner = 0; corner < 4; corner++) {
        rp_vec3 offset = {(corner & 1) != 0 ? 0.5F : -0.5F, 0, (corner & 2) != 0 ? 0.5F : -0.5F};
        rp_vec3 place = rp_vec3_along(middle, offset, navmesh->cell_size);
        if (!rp_ground_leads(navmesh, middle, &place)) {
            return true;
        }
    }
    return false;
}

// What is too steep to stand on, but lower than a step, is stepped over.
static bool is_covered(const rp_walker *walker, const surfaces *list, uint32_t index) {
    for (uint32_t above = index + 1; above < list->count; above++) {
        float gap = list->items[above].height - list->items[index].height;
        if (list->items[above].is_walkable || gap > walker->step_height) {
            return gap < walker->height;
        }
    }
    return false;
}

static bool is_buried(const rp_navmesh *navmesh, rp_vec3 feet) {
    feet.y += rp_knee_height(&navmesh->walker);
    return rp_solids_hold(navmesh->level, feet);
}

static void add_tile(rp_survey *survey, uint32_t column, rp_tile tile) {
    survey->tiles[rp_survey_tile_at(column, survey->counts[column]++)] =
        (rp_survey_tile){tile.height, tile.room, {RP_NO_TILE, RP_NO_TILE}};
}

static rp_vec3 middle_of(const rp_survey *survey, const rp_navmesh *navmesh, uint32_t column,
                         float height) {
    rp_navmesh_point point = {{(float)rp_survey_cell(survey, column, 0) + 0.5F,
                               (float)rp_survey_cell(survey, column, 1) + 0.5F}};
    return rp_navmesh_place(navmesh, point, height);
}

// These two return the work that they took.
static uint32_t gather_column(const rp_navmesh *navmesh, rp_vec3 place, rp_nearby *nearby) {
    const rp_level *level = navmesh->level;
    const rp_ruin *ruin = level->obstacles.ruin;
    float radius = rp_max(navmesh->walker.radius, navmesh->cell_size / 2);
    uint32_t parts_before = ruin != NULL ? ruin->gathered_count : 0;
    rp_level_gather(level,
                    (rp_box){{place.x - radius, level->lowest.y - 1, place.z - radius},
                             {place.x + radius, level->highest.y + 1, place.z + radius}},
                    nearby);
    uint32_t work = GATHERING_WORK + nearby->count;
    if (ruin != NULL) {
        work += (ruin->gathered_count - parts_before) * PART_WORK;
        work += ruin->piece_count / PIECES_IN_WORK;
    }
    return work;
}

static uint32_t measure_column(rp_survey *survey, const rp_navmesh *navmesh, uint32_t column) {
    rp_vec3 place = middle_of(survey, navmesh, column, 0);
    const rp_walker *walker = &navmesh->walker;
    const rp_level *level = navmesh->level;
    rp_nearby nearby;
    uint32_t work = gather_column(navmesh, place, &nearby);
    surfaces list;
    list.count = 0;
    for (uint32_t index = 0; index < nearby.count; index++) {
        const rp_facet *facet = rp_nearby_facet(&nearby, index);
        surface found = {.is_walkable = fabsf(facet->normal.y) >= walker->min_ground_normal_y};
        if (height_under(facet, place, &found.height)) {
            add_surface(&list, found);
        }
    }
    for (uint32_t index = 0; index < list.count && survey->counts[column] < RP_MAX_STOREYS;
         index++) {
        place.y = list.items[index].height;
        if (!list.items[index].is_walkable || place.y < level->kill_height ||
            is_covered(walker, &list, index)) {
            continue;
        }
        work += nearby.count + (rp_navmesh_is_coarse(navmesh) ? 8 * TRACING_WORK : 0);
        if (has_room(walker, &nearby, place) && !is_on_brink(walker, &nearby, place) &&
            !is_buried(navmesh, place) && !is_broken(navmesh, &nearby, place)) {
            add_tile(survey, column, (rp_tile){place.y, RP_NO_ROOM});
        }
    }
    return work;
}

static bool differs(const rp_survey *survey, uint32_t column, rp_column known) {
    bool is_same = survey->counts[column] == known.count;
    for (uint32_t storey = 0; is_same && storey < known.count; storey++) {
        is_same =
            survey->tiles[rp_survey_tile_at(column, storey)].height == known.items[storey].height;
    }
    return !is_same;
}

static uint32_t fill_column(rp_survey *survey, const rp_navmesh *navmesh, uint32_t column) {
    uint32_t x = rp_survey_cell(survey, column, 0);
    uint32_t z = rp_survey_cell(survey, column, 1);
    rp_column known = rp_navmesh_column(navmesh, x, z);
    bool is_inner = rp_survey_is_inner(column);
    survey->counts[column] = 0;
    if (is_inner && x < navmesh->size[0] && z < navmesh->size[1] &&
        (survey->stale.rows[z % RP_BLOCK_CELLS] >> x % RP_BLOCK_CELLS & 1) != 0) {
        uint32_t work = measure_column(survey, navmesh, column);
        // Between large cells, a wall can come or go while the tiles stay as they are.
        survey->has_news |= rp_navmesh_is_coarse(navmesh) || differs(survey, column, known);
        return work;
    }
    for (uint32_t storey = 0; storey < known.count; storey++) {
        rp_tile tile = known.items[storey];
        add_tile(survey, column, (rp_tile){tile.height, is_inner ? RP_NO_ROOM : tile.room});
    }
    return 1;
}

static uint32_t join_tile(rp_survey *survey, const rp_navmesh *navmesh, uint32_t number,
                          uint32_t axis) {
    uint32_t column = number % RP_SURVEY_COLUMNS;
    uint32_t beyond = column + (axis == 0 ? 1 : RP_SURVEY_SIDE);
    if (!rp_survey_is_inner(column) && !rp_survey_is_inner(beyond)) {
        return 0;
    }
    rp_survey_tile *tile = &survey->tiles[number];
    rp_vec3 from = middle_of(survey, navmesh, column, tile->height);
    uint32_t work = 1;
    for (uint32_t storey = 0; storey < survey->counts[beyond]; storey++) {
        uint16_t other = rp_survey_tile_at(beyond, storey);
        rp_vec3 to = middle_of(survey, navmesh, beyond, survey->tiles[other].height);
        work += rp_ground_joining_traces(navmesh, fabsf(to.y - from.y)) * TRACING_WORK;
        if (rp_ground_joins(navmesh, from, to)) {
            tile->next[axis] = other;
            break;
        }
    }
    return work;
}

static uint32_t join_column(rp_survey *survey, const rp_navmesh *navmesh, uint32_t column) {
    uint32_t work = 0;
    for (uint32_t storey = 0; storey < survey->counts[column]; storey++) {
        work += join_tile(survey, navmesh, rp_survey_tile_at(column, storey), 0);
        work += join_tile(survey, navmesh, rp_survey_tile_at(column, storey), 1);
    }
    return work;
}

void rp_survey_begin(rp_survey *survey, const rp_navmesh *navmesh, uint32_t block,
                     const rp_column_set *stale) {
    survey->block = block;
    survey->origin[0] = block % navmesh->size_in_blocks[0] * RP_BLOCK_CELLS;
    survey->origin[1] = block / navmesh->size_in_blocks[0] * RP_BLOCK_CELLS;
    survey->stale = *stale;
    survey->filled_count = 0;
    survey->joined_count = 0;
    survey->has_news = false;
}

bool rp_survey_advance(rp_survey *survey, const rp_navmesh *navmesh, int64_t *work) {
    while (*work > 0 && survey->filled_count < RP_SURVEY_COLUMNS) {
        *work -= fill_column(survey, navmesh, survey->filled_count++);
    }
    while (*work > 0 && survey->has_news && survey->joined_count < RP_SURVEY_COLUMNS) {
        *work -= join_column(survey, navmesh, survey->joined_count++);
    }
    return *work > 0;
}
