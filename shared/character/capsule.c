#include "character/capsule.h"

static const float miss = 1;

static rp_vec3 nearest_on_axis(const rp_capsule *capsule, rp_vec3 point) {
    float lowest = capsule->feet.y + capsule->radius;
    float highest = capsule->feet.y + capsule->height - capsule->radius;
    return (rp_vec3){capsule->feet.x, rp_clamp(point.y, lowest, highest), capsule->feet.z};
}

// When a point that starts at `offset` from a centre, outside `radius`, first comes that near.
static float entry_fraction(rp_vec3 offset, rp_vec3 travel, float radius) {
    float approach = -rp_vec3_dot(offset, travel);
    float gap = rp_vec3_dot(offset, offset) - radius * radius;
    // The textbook form takes two large numbers from each other, and is 10 cm out at 900 m.
    rp_vec3 moment = rp_vec3_cross(offset, travel);
    float discriminant =
        rp_vec3_dot(travel, travel) * radius * radius - rp_vec3_dot(moment, moment);
    if (gap <= 0 || approach <= 0 || discriminant < 0) {
        return miss;
    }
    return rp_min(gap / (approach + sqrtf(discriminant)), miss);
}

static float trace_side(const rp_capsule *capsule, rp_vec3 from, rp_vec3 travel, float reach) {
    rp_vec3 offset = {from.x - capsule->feet.x, 0, from.z - capsule->feet.z};
    float fraction = entry_fraction(offset, (rp_vec3){travel.x, 0, travel.z}, reach);
    float height = from.y + travel.y * fraction - capsule->feet.y;
    bool is_between_ends = height >= capsule->radius && height <= capsule->height - capsule->radius;
    return is_between_ends ? fraction : miss;
}

static float trace_end(const rp_capsule *capsule, float height, rp_vec3 from, rp_vec3 travel,
                       float reach) {
    rp_vec3 centre = rp_vec3_add(capsule->feet, (rp_vec3){0, height, 0});
    return entry_fraction(rp_vec3_subtract(from, centre), travel, reach);
}

float rp_capsule_trace(const rp_capsule *capsule, rp_vec3 from, rp_vec3 to, float radius) {
    float reach = capsule->radius + radius;
    if (rp_vec3_distance(from, nearest_on_axis(capsule, from)) <= reach) {
        return 0;
    }
    rp_vec3 travel = rp_vec3_subtract(to, from);
    float bottom = trace_end(capsule, capsule->radius, from, travel, reach);
    float top = trace_end(capsule, capsule->height - capsule->radius, from, travel, reach);
    return rp_min(trace_side(capsule, from, travel, reach), rp_min(bottom, top));
}

rp_vec3 rp_capsule_nearest(const rp_capsule *capsule, rp_vec3 point) {
    rp_vec3 centre = nearest_on_axis(capsule, point);
    rp_vec3 outwards = rp_vec3_subtract(point, centre);
    float distance = rp_vec3_length(outwards);
    return distance <= capsule->radius
               ? point
               : rp_vec3_along(centre, outwards, capsule->radius / distance);
}
