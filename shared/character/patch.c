#include "character/patch.h"

#include "character/bvh.h"

static const rp_vec3 half_size = {1.25F, 1, 1.25F};

static bool is_level_at(const rp_facet *facet, float height) {
    return facet->corners[0].y == height && facet->corners[1].y == height &&
           facet->corners[2].y == height;
}

rp_patch rp_patch_around(const rp_surroundings *surroundings, rp_vec3 feet) {
    rp_patch patch = {.surroundings = surroundings,
                      .box = {rp_vec3_subtract(feet, half_size), rp_vec3_add(feet, half_size)}};
    if (surroundings->level == NULL) {
        return patch;
    }
    rp_nearby nearby;
    rp_level_gather(&(rp_level){.bvh = surroundings->level->bvh}, patch.box, &nearby);
    if (nearby.count > RP_PATCH_FACETS) {
        return patch;
    }
    for (uint32_t index = 0; index < nearby.count; index++) {
        if (!is_level_at(nearby.listed[index], nearby.listed[0]->corners[0].y)) {
            return patch;
        }
        patch.facets[index] = nearby.listed[index];
    }
    patch.facet_count = nearby.count;
    return patch;
}

static bool is_within(const rp_box *box, rp_vec3 point) {
    return point.x >= box->lowest.x && point.y >= box->lowest.y && point.z >= box->lowest.z &&
           point.x <= box->highest.x && point.y <= box->highest.y && point.z <= box->highest.z;
}

static bool comes_down_on(const rp_patch *patch, rp_vec3 from, rp_vec3 to) {
    if (patch->facet_count == 0 || from.x != to.x || from.z != to.z ||
        !is_within(&patch->box, from) || !is_within(&patch->box, to)) {
        return false;
    }
    rp_vec3 spot = {from.x, patch->facets[0]->corners[0].y, from.z};
    bool is_covered = false;
    for (uint32_t index = 0; index < patch->facet_count && !is_covered; index++) {
        is_covered = rp_facet_covers(patch->facets[index], spot);
    }
    return is_covered && from.y > spot.y && to.y < spot.y;
}

float rp_patch_trace(const void *patch, rp_vec3 from, rp_vec3 to, float radius) {
    const rp_patch *self = patch;
    if (radius != 0 || !comes_down_on(self, from, to)) {
        return rp_surroundings_trace(self->surroundings, from, to, radius);
    }
    float fraction = (from.y - self->facets[0]->corners[0].y) / (from.y - to.y);
    const rp_obstacles *obstacles = &self->surroundings->level->obstacles;
    return obstacles->queries != NULL
               ? obstacles->queries->trace(obstacles, from, rp_vec3_subtract(to, from), 0, fraction)
               : fraction;
}
