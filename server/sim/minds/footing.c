#include "sim/minds/footing.h"

#include "base/hash.h"
#include "sim/minds/solidity.h"

enum { RINGS = 8, PLACES_IN_RING = 8 };

static const float least_lift = 1; // so that a small body is carried over a kerb too
static const float deepest_drop = 3;
static const float clearance = 0.01F;
static const float ring_metres = 0.75F;

bool rp_footing_at(const rp_surroundings *surroundings, const rp_walker *walker, rp_vec3 anchor,
                   rp_vec3 place, rp_vec3 *feet) {
    float radius = walker->radius;
    rp_vec3 lift = {0, rp_max(walker->height - radius, least_lift) + clearance, 0};
    rp_vec3 above = rp_vec3_add(place, lift);
    if (rp_surroundings_trace(surroundings, rp_vec3_add(anchor, lift), above, radius) < 1) {
        return false;
    }
    if (walker->gravity == 0) {
        *feet = place;
        return true;
    }
    rp_vec3 below = {place.x, place.y - deepest_drop, place.z};
    float fraction = rp_surroundings_trace(surroundings, above, below, radius);
    *feet = rp_vec3_blend(above, below, fraction);
    feet->y += clearance - radius;
    rp_vec3 head = {feet->x, feet->y + walker->height - radius, feet->z};
    return fraction < 1 && rp_surroundings_trace(surroundings, above, head, radius) == 1;
}

// Lowers a body from `top`. False if it meets nothing, or does not fit where it lands.
static bool land(const rp_level *level, const rp_walker *walker, rp_vec3 top, float bottom,
                 rp_vec3 *feet) {
    rp_vec3 below = {top.x, bottom, top.z};
    float fraction = rp_level_trace(level, top, below, walker->radius);
    *feet = rp_vec3_blend(top, below, fraction);
    feet->y += clearance - walker->radius;
    return fraction > 0 && fraction < 1 && !rp_solids_obstruct(level, walker, *feet);
}

rp_vec3 rp_footing_clear_of_ruin(const rp_surroundings *surroundings, const rp_walker *walker,
                                 rp_vec3 feet) {
    const rp_level *level = surroundings->level;
    if (level == NULL || !rp_solids_obstruct(level, walker, feet)) {
        return feet;
    }
    rp_level bare = *level;
    bare.obstacles.queries = NULL;
    rp_vec3 head = {
        feet.x, feet.y + rp_max(walker->height - walker->radius, least_lift) + clearance, feet.z};
    rp_vec3 found;
    for (uint32_t index = PLACES_IN_RING - 1; index < (RINGS + 1) * PLACES_IN_RING; index++) {
        uint32_t ring = index / PLACES_IN_RING;
        rp_vec3 direction = rp_vec3_facing(2 * RP_PI * (float)index / PLACES_IN_RING, 0);
        rp_vec3 top = rp_vec3_along(head, direction, ring_metres * (float)ring);
        if (rp_level_trace(&bare, head, top, walker->radius) == 1 &&
            land(level, walker, top, feet.y - deepest_drop, &found)) {
            return found;
        }
    }
    rp_vec3 sky = {feet.x, level->highest.y + 2 * walker->height, feet.z};
    sky = rp_vec3_blend(head, sky, rp_level_trace(&bare, head, sky, walker->radius));
    sky.y -= clearance;
    return land(level, walker, sky, feet.y, &found) ? found : feet;
}

rp_vec3 rp_draw_near(uint32_t *generator, rp_vec3 centre, float radius) {
    float distance = radius * sqrtf(rp_random_fraction(generator));
    float yaw = 2 * RP_PI * rp_random_fraction(generator);
    return rp_vec3_along(centre, rp_vec3_facing(yaw, 0), distance);
}
