#include "sim/minds/solidity.h"

#include "destruction/solids.h"

static const float touch_metres = 0.03F;

// Whether some of the probe's line, or its one point, is inside.
static bool is_pierced(const rp_solid_part *solid, const rp_probe *probe) {
    const rp_convex *convex = &solid->structure->parts[solid->part].convex;
    float entry = 0;
    float exit = 1;
    for (uint32_t index = 0; index < convex->face_count && entry <= exit; index++) {
        const rp_plane *plane = &convex->faces[index].plane;
        // Without the margin, a line along the seam between two parts would miss both.
        float height = rp_plane_height(plane, probe->centre) - RP_TOUCH_METRES;
        float climb = rp_vec3_dot(plane->normal, probe->move);
        if (climb < 0) {
            entry = rp_max(entry, -height / climb);
        } else if (climb > 0) {
            exit = rp_min(exit, -height / climb);
        } else if (height > 0) {
            return false;
        }
    }
    return entry <= exit;
}

typedef struct {
    const rp_material *materials; // NULL if transparent parts count too
    bool is_met;
} piercing;

static bool is_seen_through(const piercing *self, const rp_solid_part *solid) {
    return self->materials != NULL &&
           self->materials[solid->structure->parts[solid->part].material].is_transparent;
}

static void pierce(void *context, const rp_solid_part *solid, rp_probe *probe) {
    piercing *self = context;
    if (!is_seen_through(self, solid) && is_pierced(solid, probe)) {
        self->is_met = true;
        probe->limit = -1;
    }
}

bool rp_solids_hold(const rp_level *level, rp_vec3 point) {
    piercing self = {0};
    if (level->obstacles.queries != NULL) {
        rp_solids_visit(&level->obstacles, rp_probe_of_box((rp_box){point, point}), pierce, &self);
    }
    return self.is_met;
}

bool rp_solids_obstruct(const rp_level *level, const rp_walker *walker, rp_vec3 feet) {
    if (level->obstacles.queries == NULL) {
        return false;
    }
    rp_pill capsule = {{feet.x, feet.y + walker->radius, feet.z},
                       walker->height - 2 * walker->radius,
                       walker->radius};
    rp_vec3 top = {feet.x, capsule.base.y + capsule.length, feet.z};
    rp_box box = rp_box_grow((rp_box){capsule.base, top}, walker->radius);
    uint32_t count;
    const rp_facet *facets = level->obstacles.queries->gather(&level->obstacles, box, &count);
    for (uint32_t index = 0; index < count; index++) {
        if (rp_facet_nearest(&facets[index], &capsule).gap < -touch_metres) {
            return true;
        }
    }
    return rp_solids_hold(level, capsule.base);
}

bool rp_sight_is_clear(const rp_level *level, rp_vec3 from, rp_vec3 to) {
    if (level == NULL || level->obstacles.queries == NULL) {
        return level == NULL || rp_level_trace(level, from, to, 0) == 1;
    }
    rp_level bare = *level;
    bare.obstacles.queries = NULL;
    if (rp_level_trace(&bare, from, to, 0) < 1) {
        return false;
    }
    piercing self = {.materials = level->obstacles.ruin->game->destruction->materials};
    rp_solids_visit(&level->obstacles, rp_probe_of_sweep(from, rp_vec3_subtract(to, from), 0),
                    pierce, &self);
    return !self.is_met;
}
