#include "sim/minds/footing.h"

#include "base/hash.h"

static const float least_lift = 1; // so that a small body is carried over a kerb too
static const float deepest_drop = 3;
static const float clearance = 0.01F;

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

rp_vec3 rp_draw_near(uint32_t *generator, rp_vec3 centre, float radius) {
    float distance = radius * sqrtf(rp_random_fraction(generator));
    float yaw = 2 * RP_PI * rp_random_fraction(generator);
    return rp_vec3_along(centre, rp_vec3_facing(yaw, 0), distance);
}
