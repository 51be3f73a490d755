#include "character/capsule.h"

static const float miss = 1;

static rp_vec3 nearest_on_axis(const rp_rod *rod, rp_vec3 point) {
    rp_vec3 axis = rp_vec3_subtract(rod->end, rod->start);
    float along = rp_vec3_dot(rp_vec3_subtract(point, rod->start), axis);
    float whole = rp_vec3_dot(axis, axis);
    if (along <= 0 || along >= whole) {
        return along <= 0 ? rod->start : rod->end;
    }
    return rp_vec3_along(rod->start, axis, along / whole);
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

static float trace_side(const rp_rod *rod, rp_vec3 from, rp_vec3 travel, float reach) {
    const float shortest_metres = 1e-6F;
    float length = rp_vec3_distance(rod->end, rod->start);
    if (length < shortest_metres) {
        return miss;
    }
    rp_vec3 axis = rp_vec3_scale(rp_vec3_subtract(rod->end, rod->start), 1 / length);
    rp_vec3 offset = rp_vec3_subtract(from, rod->start);
    float height = rp_vec3_dot(offset, axis);
    float climb = rp_vec3_dot(travel, axis);
    float fraction = entry_fraction(rp_vec3_along(offset, axis, -height),
                                    rp_vec3_along(travel, axis, -climb), reach);
    height += climb * fraction;
    return height >= 0 && height <= length ? fraction : miss;
}

float rp_rod_trace(const rp_rod *rod, rp_vec3 from, rp_vec3 to, float radius) {
    float reach = rod->radius + radius;
    rp_vec3 outwards = rp_vec3_subtract(from, nearest_on_axis(rod, from));
    if (rp_vec3_dot(outwards, outwards) <= reach * reach) {
        return 0;
    }
    rp_vec3 travel = rp_vec3_subtract(to, from);
    float start = entry_fraction(rp_vec3_subtract(from, rod->start), travel, reach);
    float end = entry_fraction(rp_vec3_subtract(from, rod->end), travel, reach);
    return rp_min(trace_side(rod, from, travel, reach), rp_min(start, end));
}

rp_vec3 rp_rod_nearest(const rp_rod *rod, rp_vec3 point) {
    rp_vec3 centre = nearest_on_axis(rod, point);
    rp_vec3 outwards = rp_vec3_subtract(point, centre);
    float distance = rp_vec3_length(outwards);
    return distance <= rod->radius ? point
                                   : rp_vec3_along(centre, outwards, rod->radius / distance);
}

rp_rod rp_capsule_rod(const rp_capsule *capsule) {
    rp_vec3 feet = capsule->feet;
    return (rp_rod){{feet.x, feet.y + capsule->radius, feet.z},
                    {feet.x, feet.y + capsule->height - capsule->radius, feet.z},
                    capsule->radius};
}

float rp_capsule_trace(const rp_capsule *capsule, rp_vec3 from, rp_vec3 to, float radius) {
    rp_rod rod = rp_capsule_rod(capsule);
    return rp_rod_trace(&rod, from, to, radius);
}

rp_vec3 rp_capsule_nearest(const rp_capsule *capsule, rp_vec3 point) {
    rp_rod rod = rp_capsule_rod(capsule);
    return rp_rod_nearest(&rod, point);
}
