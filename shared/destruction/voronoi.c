#include "destruction/voronoi.h"

#include "base/hash.h"

enum { CANDIDATES = 4, WORK_OF_CORNER = 10 };

static rp_vec3 any_corner(const rp_convex *convex, uint32_t *generator) {
    return convex->corners[rp_random_below(generator, convex->corner_count)];
}

static bool is_inside(const rp_convex *convex, rp_vec3 point) {
    for (uint32_t face = 0; face < convex->face_count; face++) {
        if (rp_plane_height(&convex->faces[face].plane, point) > 0) {
            return false;
        }
    }
    return true;
}

// A solid that fills little of its box gets a blend of its corners instead.
static rp_vec3 any_point(const rp_convex *convex, rp_box box, uint32_t *generator) {
    rp_vec3 size = rp_vec3_subtract(box.highest, box.lowest);
    for (int attempt = 0; attempt < 8; attempt++) {
        rp_vec3 point = box.lowest;
        point.x += size.x * rp_random_fraction(generator);
        point.y += size.y * rp_random_fraction(generator);
        point.z += size.z * rp_random_fraction(generator);
        if (is_inside(convex, point)) {
            return point;
        }
    }
    rp_vec3 point = any_corner(convex, generator);
    for (int blend = 0; blend < 3; blend++) {
        rp_vec3 corner = any_corner(convex, generator);
        point = rp_vec3_blend(point, corner, 0.1F + 0.4F * rp_random_fraction(generator));
    }
    return point;
}

static float squared_distance(rp_vec3 first, rp_vec3 second) {
    rp_vec3 offset = rp_vec3_subtract(first, second);
    return rp_vec3_dot(offset, offset);
}

void rp_voronoi_scatter(const rp_convex *convex, uint32_t generator, rp_vec3 *seeds,
                        uint32_t count) {
    rp_box box = rp_convex_box(convex);
    for (uint32_t seed = 0; seed < count; seed++) {
        float most_room = -1;
        for (int candidate = 0; candidate < CANDIDATES; candidate++) {
            rp_vec3 point = any_point(convex, box, &generator);
            float room = FLT_MAX;
            for (uint32_t other = 0; other < seed; other++) {
                room = rp_min(room, squared_distance(point, seeds[other]));
            }
            if (room > most_room) {
                most_room = room;
                seeds[seed] = point;
            }
        }
    }
}

static float squared_reach(const rp_carving *carving, rp_vec3 seed) {
    float reach = 0;
    for (uint32_t index = 0; index < carving->corner_count; index++) {
        reach = rp_max(reach, squared_distance(carving->corners[index], seed));
    }
    return reach;
}

// The nearest seeds cut first. One that is over twice as far as the furthest corner cannot.
bool rp_voronoi_carve(rp_carving *carving, const rp_vec3 *seeds, uint32_t count, uint32_t own,
                      uint64_t *work) {
    float distances[RP_MAX_VORONOI_SEEDS] = {0};
    for (uint32_t seed = 0; seed < count; seed++) {
        distances[seed] = seed != own ? squared_distance(seeds[seed], seeds[own]) : FLT_MAX;
    }
    for (uint32_t step = 1; step < count && carving->face_count > 0; step++) {
        uint32_t nearest = 0;
        for (uint32_t seed = 1; seed < count; seed++) {
            nearest = distances[seed] < distances[nearest] ? seed : nearest;
        }
        *work += count + WORK_OF_CORNER * (uint64_t)carving->corner_count;
        if (distances[nearest] > 4 * squared_reach(carving, seeds[own])) {
            break;
        }
        distances[nearest] = FLT_MAX;
        rp_vec3 normal = rp_vec3_normalize(rp_vec3_subtract(seeds[nearest], seeds[own]));
        rp_vec3 middle = rp_vec3_scale(rp_vec3_add(seeds[nearest], seeds[own]), 0.5F);
        // Of two seeds in one place, the first has the cell.
        bool is_twin = rp_vec3_dot(normal, normal) == 0;
        if ((!is_twin || nearest < own) &&
            !rp_carving_cut(carving, (rp_plane){normal, rp_vec3_dot(normal, middle)}, true)) {
            return false;
        }
    }
    return true;
}
