#include "combat/strike_surface.h"

#include "character/bvh.h"

enum { MAX_CROSSINGS = 32 };

// Faces that are nearer together than this touch.
static const float seam_metres = 0.001F;

// How much further than its thickness a shot is followed through soft parts.
static const float softest_metres = 2;

static rp_box box_around(rp_vec3 first, rp_vec3 second, float margin) {
    return rp_box_grow(rp_box_join((rp_box){first, first}, (rp_box){second, second}), margin);
}

rp_vec3 rp_surface_normal(const rp_level *level, rp_vec3 from, rp_vec3 to, float radius,
                          float fraction) {
    if (level == NULL) {
        return (rp_vec3){0, 1, 0};
    }
    rp_vec3 place = rp_vec3_blend(from, to, fraction);
    rp_nearby nearby;
    rp_level_gather(level, box_around(place, place, radius + seam_metres), &nearby);
    rp_pill sphere = {.base = from, .radius = radius};
    rp_vec3 move = rp_vec3_subtract(to, from);
    rp_hit hit = {.normal = rp_vec3_normalize(rp_vec3_scale(move, -1)), .fraction = 1};
    for (uint32_t index = 0; index < nearby.count; index++) {
        rp_facet_sweep_face(rp_nearby_facet(&nearby, index), &sphere, move, 0, &hit);
    }
    // A face is preferred to the edge that it shares with the next, which is met no earlier.
    for (uint32_t index = 0; index < nearby.count && hit.fraction > fraction; index++) {
        rp_hit edge = {.fraction = hit.fraction};
        rp_facet_sweep(rp_nearby_facet(&nearby, index), &sphere, move, -FLT_MAX, &edge);
        hit = (hit.fraction - edge.fraction) * rp_vec3_length(move) > seam_metres ? edge : hit;
    }
    return hit.normal;
}

typedef struct {
    float distance;
    bool is_entry;
    rp_vec3 normal;
} crossing;

typedef struct {
    crossing items[MAX_CROSSINGS];
    uint32_t count;
} crossings;

// Where two solids touch, the ray enters the second before it leaves the first.
static float rank_of(const crossing *face) {
    return face->is_entry ? face->distance - seam_metres : face->distance;
}

// A ray through the edge between two triangles crosses their face once. False if there is no room.
static bool add_crossing(crossings *list, crossing face) {
    for (uint32_t index = 0; index < list->count; index++) {
        const crossing *known = &list->items[index];
        if (known->is_entry == face.is_entry &&
            fabsf(known->distance - face.distance) < seam_metres) {
            return true;
        }
    }
    if (list->count == MAX_CROSSINGS) {
        return false;
    }
    uint32_t place = list->count++;
    for (; place > 0 && rank_of(&list->items[place - 1]) > rank_of(&face); place--) {
        list->items[place] = list->items[place - 1];
    }
    list->items[place] = face;
    return true;
}

static bool find_crossings(const rp_level *level, rp_vec3 from, rp_vec3 move, crossings *list) {
    rp_nearby nearby;
    rp_level_gather(level, box_around(from, rp_vec3_add(from, move), seam_metres), &nearby);
    list->count = 0;
    for (uint32_t index = 0; index < nearby.count; index++) {
        const rp_facet *facet = rp_nearby_facet(&nearby, index);
        rp_hit hit = {.fraction = 1};
        rp_facet_sweep_face(facet, &(rp_pill){.base = from}, move, 0, &hit);
        crossing face = {hit.fraction * rp_vec3_length(move), rp_vec3_dot(facet->normal, move) < 0,
                         facet->normal};
        if (hit.fraction < 1 && !add_crossing(list, face)) {
            return false;
        }
    }
    return true;
}

// Shapes are hollow and may overlap, so the ray is outside when it has left all that it entered.
static bool find_wall(const rp_level *level, rp_vec3 from, rp_vec3 direction, float distance,
                      rp_wall *wall) {
    crossings list;
    if (!find_crossings(level, from, rp_vec3_scale(direction, distance), &list) ||
        list.count == 0 || !list.items[0].is_entry) {
        return false;
    }
    uint32_t depth = 1;
    for (uint32_t index = 1; index < list.count; index++) {
        depth = list.items[index].is_entry ? depth + 1 : depth - 1;
        if (depth == 0) {
            *wall = (rp_wall){.entry = list.items[0].distance,
                              .exit = list.items[index].distance,
                              .normal = list.items[index].normal};
            return true;
        }
    }
    return false;
}

static rp_obstacle_depth depth_along(const rp_level *level, rp_vec3 from, rp_vec3 direction,
                                     float distance) {
    const rp_obstacles *obstacles = &level->obstacles;
    return obstacles->queries != NULL
               ? obstacles->queries->depth(obstacles, from, rp_vec3_scale(direction, distance))
               : (rp_obstacle_depth){0};
}

static float thickness_of(const rp_level *level, rp_vec3 from, rp_vec3 direction,
                          const rp_wall *wall) {
    rp_obstacle_depth depth = depth_along(level, from, direction, wall->exit);
    float unbreakable = wall->exit - wall->entry - depth.metres;
    bool is_all_parts = depth.metres > 0 && unbreakable < 4 * seam_metres;
    return is_all_parts ? depth.thickness : depth.thickness + rp_max(unbreakable, FLT_MIN);
}

bool rp_surface_wall(const rp_level *level, rp_vec3 from, rp_vec3 direction, float approach,
                     float thickness, rp_wall *wall) {
    if (level == NULL) {
        return false;
    }
    float distance = approach + thickness;
    float spared = depth_along(level, from, direction, distance + softest_metres).spared;
    if (thickness + spared <= 0 ||
        !find_wall(level, from, direction, distance + rp_min(spared, softest_metres), wall)) {
        return false;
    }
    wall->thickness = thickness_of(level, from, direction, wall);
    return wall->entry <= approach && wall->thickness <= thickness;
}
