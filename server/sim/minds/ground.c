#include "sim/minds/ground.h"

enum { MOST_PROBES = 32 };

static const float same_height = 0.02F;
static const float probe_spacing = 0.2F;

float rp_knee_height(const rp_walker *walker) {
    return rp_max(walker->step_height + walker->radius,
                  walker->radius / walker->min_ground_normal_y + same_height);
}

float rp_steepest_rise(const rp_walker *walker, float run) {
    float cosine = walker->min_ground_normal_y;
    return rp_max(walker->step_height, run * sqrtf(1 - cosine * cosine) / cosine) + same_height;
}

static bool has_wall_between(const rp_navmesh *navmesh, rp_vec3 from, rp_vec3 to) {
    rp_vec3 knee = {0, rp_knee_height(&navmesh->walker), 0};
    return rp_navmesh_is_coarse(navmesh) &&
           rp_level_trace(navmesh->level, rp_vec3_add(from, knee), rp_vec3_add(to, knee), 0) < 1;
}

bool rp_ground_leads(const rp_navmesh *navmesh, rp_vec3 from, rp_vec3 *to) {
    to->y = from.y;
    float run = rp_vec3_distance(from, *to);
    uint32_t probes = rp_min_u32((uint32_t)(run / probe_spacing) + 1, MOST_PROBES);
    float rise = rp_steepest_rise(&navmesh->walker, run / (float)probes);
    for (uint32_t probe = 1; probe <= probes; probe++) {
        rp_vec3 place = rp_vec3_blend(from, *to, (float)probe / (float)probes);
        float fraction = rp_level_trace(navmesh->level, (rp_vec3){place.x, to->y + rise, place.z},
                                        (rp_vec3){place.x, to->y - rise, place.z}, 0);
        if (fraction == 1) {
            return false;
        }
        to->y += rise - 2 * rise * fraction;
    }
    return !has_wall_between(navmesh, from, *to);
}

uint32_t rp_ground_joining_traces(const rp_navmesh *navmesh, float rise) {
    const rp_walker *walker = &navmesh->walker;
    if (rise <= walker->step_height + same_height) {
        return rp_navmesh_is_coarse(navmesh);
    }
    bool may_be_slope = rise <= walker->step_height + rp_steepest_rise(walker, navmesh->cell_size);
    return may_be_slope ? (uint32_t)(navmesh->cell_size / probe_spacing) + 1 : 0;
}

bool rp_ground_joins(const rp_navmesh *navmesh, rp_vec3 from, rp_vec3 to) {
    const rp_walker *walker = &navmesh->walker;
    float rise = fabsf(to.y - from.y);
    if (rise <= walker->step_height + same_height) {
        return !has_wall_between(navmesh, from, to);
    }
    rp_vec3 reached = to;
    return rise <= walker->step_height + rp_steepest_rise(walker, navmesh->cell_size) &&
           rp_ground_leads(navmesh, from, &reached) && fabsf(reached.y - to.y) <= 2 * same_height;
}
