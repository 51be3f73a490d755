// A tile is tested with the walker's own capsule against the level's triangles, so a gap is open
// exactly if the body fits through it at the middle of a cell.
#include "sim/minds/survey.h"

#include "character/bvh.h"
#include "sim/minds/ground.h"

#include <stdlib.h>

enum { MAX_SURFACES = 8 * RP_MAX_STOREYS };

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

static void survey_column(rp_survey *survey, const rp_navmesh *navmesh, rp_vec3 place) {
    const rp_walker *walker = &navmesh->walker;
    const rp_level *level = navmesh->level;
    float radius = rp_max(walker->radius, navmesh->cell_size / 2);
    rp_nearby nearby;
    rp_level_gather(level,
                    (rp_box){{place.x - radius, level->lowest.y - 1, place.z - radius},
                             {place.x + radius, level->highest.y + 1, place.z + radius}},
                    &nearby);
    surfaces list;
    list.count = 0;
    for (uint32_t index = 0; index < nearby.count; index++) {
        const rp_facet *facet = rp_nearby_facet(&nearby, index);
        surface found = {.is_walkable = fabsf(facet->normal.y) >= walker->min_ground_normal_y};
        if (height_under(facet, place, &found.height)) {
            add_surface(&list, found);
        }
    }
    uint32_t storeys = 0;
    for (uint32_t index = 0; index < list.count && storeys < RP_MAX_STOREYS; index++) {
        place.y = list.items[index].height;
        bool is_covered =
            index + 1 < list.count && list.items[index + 1].height < place.y + walker->height;
        if (list.items[index].is_walkable && !is_covered && place.y >= level->kill_height &&
            has_room(walker, &nearby, place) && !is_on_brink(walker, &nearby, place) &&
            !is_broken(navmesh, &nearby, place)) {
            *RP_LIST_PUSH(survey->tiles) = (rp_tile){place.y, RP_NO_ROOM};
            storeys++;
        }
    }
}

typedef struct {
    uint32_t on[2];
} cell;

static rp_vec3 middle_of(const rp_navmesh *navmesh, cell column, float height) {
    rp_navmesh_point point = {{(float)column.on[0] + 0.5F, (float)column.on[1] + 0.5F}};
    return rp_navmesh_place(navmesh, point, height);
}

static const uint32_t *tiles_of(const rp_survey *survey, const rp_navmesh *navmesh, cell column) {
    return &survey->first_tiles[column.on[1] * navmesh->size[0] + column.on[0]];
}

static uint32_t neighbour_of(const rp_survey *survey, const rp_navmesh *navmesh, rp_vec3 from,
                             cell column, int axis) {
    if (++column.on[axis] == navmesh->size[axis]) {
        return RP_NO_TILE;
    }
    const uint32_t *range = tiles_of(survey, navmesh, column);
    for (uint32_t tile = range[0]; tile < range[1]; tile++) {
        if (rp_ground_joins(navmesh, from,
                            middle_of(navmesh, column, survey->tiles.items[tile].height))) {
            return tile;
        }
    }
    return RP_NO_TILE;
}

static void join_column(rp_survey *survey, const rp_navmesh *navmesh, cell column) {
    const uint32_t *range = tiles_of(survey, navmesh, column);
    for (uint32_t tile = range[0]; tile < range[1]; tile++) {
        rp_vec3 from = middle_of(navmesh, column, survey->tiles.items[tile].height);
        survey->next[tile][0] = neighbour_of(survey, navmesh, from, column, 0);
        survey->next[tile][1] = neighbour_of(survey, navmesh, from, column, 1);
    }
}

rp_survey rp_survey_make(const rp_navmesh *navmesh) {
    uint32_t columns = navmesh->size[0] * navmesh->size[1];
    rp_survey survey = {.first_tiles = rp_allocate(columns + 1, sizeof(uint32_t))};
    RP_LIST_RESERVE(survey.tiles, columns);
    for (uint32_t z = 0; z < navmesh->size[1]; z++) {
        for (uint32_t x = 0; x < navmesh->size[0]; x++) {
            survey_column(&survey, navmesh, middle_of(navmesh, (cell){{x, z}}, 0));
            survey.first_tiles[z * navmesh->size[0] + x + 1] = survey.tiles.count;
        }
    }
    survey.next = rp_allocate(survey.tiles.count + 1, sizeof *survey.next);
    for (uint32_t z = 0; z < navmesh->size[1]; z++) {
        for (uint32_t x = 0; x < navmesh->size[0]; x++) {
            join_column(&survey, navmesh, (cell){{x, z}});
        }
    }
    return survey;
}

void rp_survey_release(rp_survey *survey) {
    free(survey->first_tiles);
    free(survey->tiles.items);
    free(survey->next);
}
