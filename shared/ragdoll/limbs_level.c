// Keeps a limp body's parts out of the level.
//
// A triangle is solid from both sides, so it cannot tell which side a limb belongs on. The hips
// can: whatever the way out from them reaches only through a triangle is pushed back through it.
#include "base/hash.h"
#include "character/bvh.h"
#include "ragdoll/limbs_parts.h"

// Of a triangle that a part has gone through. The normal is zero if there is none.
typedef struct {
    rp_vec3 point;
    rp_vec3 normal; // towards the hips' side
} barrier;

typedef struct {
    const rp_facet *facets[RP_MAX_LIMB_FACETS];
    uint32_t facet_count;
    float friction;
    float seconds;
} touching;

static rp_box box_about(const rp_limp_body *limp, float margin) {
    rp_box box = RP_NO_BOX;
    for (uint32_t index = 0; index < limp->part_count; index++) {
        const rp_limp_part *part = &limp->parts[index];
        rp_vec3 centre = rp_vec3_add(limp->origin, part->rigid.place);
        box = rp_box_join(box, rp_box_grow((rp_box){centre, centre}, part->reach + margin));
    }
    return box;
}

static void keep_if_near(rp_limb_facets *kept, const rp_facet *facet, float gap) {
    uint32_t place = kept->count;
    if (place == RP_MAX_LIMB_FACETS) {
        place = 0;
        for (uint32_t index = 1; index < kept->count; index++) {
            place = kept->gaps[index] > kept->gaps[place] ? index : place;
        }
        if (kept->gaps[place] <= gap) {
            return;
        }
    } else {
        kept->count++;
    }
    kept->items[place] = *facet;
    kept->gaps[place] = gap;
}

static void offer(const rp_limp_body *limp, const rp_facet *facet, float margin,
                  rp_limb_survey *survey) {
    for (uint32_t index = 1; index < limp->part_count; index++) {
        const rp_limp_part *part = &limp->parts[index];
        float to_parent = rp_vec3_length(part->socket) + rp_vec3_length(part->from);
        rp_pill ball = {part->rigid.place, 0, rp_max(part->reach, to_parent) + margin};
        if (rp_facet_plane_gap(facet, &ball).gap < 0) {
            float gap = rp_facet_nearest(facet, &ball).gap;
            if (gap < 0) {
                keep_if_near(&survey->facets[index], facet, gap);
            }
        }
    }
}

void rp_limp_survey_level(const rp_limp_body *limp, const rp_level *level, float margin,
                          rp_limb_survey *survey) {
    for (uint32_t index = 0; index < limp->part_count; index++) {
        survey->facets[index].count = 0;
    }
    if (level == NULL) {
        float far = 4 * (limp->reach + margin);
        float y = -limp->origin.y;
        offer(limp, &(rp_facet){{{0, y, far}, {far, y, -far}, {-far, y, -far}}, RP_UP}, margin,
              survey);
        return;
    }
    rp_nearby nearby;
    rp_level_gather(level, box_about(limp, margin), &nearby);
    for (uint32_t index = 0; index < nearby.count; index++) {
        rp_facet facet = *rp_nearby_facet(&nearby, index);
        for (uint32_t corner = 0; corner < RP_COUNT_OF(facet.corners); corner++) {
            facet.corners[corner] = rp_vec3_subtract(facet.corners[corner], limp->origin);
        }
        offer(limp, &facet, margin, survey);
    }
}

uint32_t rp_limp_bed(const rp_limp_body *limp, const rp_level *level) {
    if (level == NULL || level->obstacles.queries == NULL) {
        return 0;
    }
    uint32_t count;
    const rp_facet *facets =
        level->obstacles.queries->gather(&level->obstacles, box_about(limp, 0), &count);
    uint32_t sum = 0;
    for (uint32_t index = 0; index < count; index++) {
        sum += (uint32_t)rp_hash_bytes(count, facets[index].corners, sizeof(rp_vec3));
    }
    return sum;
}

static float height_over(const rp_facet *facet, rp_vec3 point) {
    return rp_vec3_dot(facet->normal, rp_vec3_subtract(point, facet->corners[0]));
}

static bool is_there(const barrier *wall) {
    return rp_vec3_dot(wall->normal, wall->normal) > 0;
}

// A way in through one face and out through its neighbour only cuts a corner.
static barrier barrier_between(const touching *near, rp_vec3 from, rp_vec3 to) {
    const float parallel_cosine = 0.9F;
    barrier first = {0};
    float first_fraction = 1;
    for (uint32_t index = 0; index < near->facet_count; index++) {
        const rp_facet *facet = near->facets[index];
        float start = height_over(facet, from);
        float end = height_over(facet, to);
        if (start * end >= 0) {
            continue;
        }
        float fraction = start / (start - end);
        rp_vec3 point = rp_vec3_blend(from, to, fraction);
        if (!rp_facet_covers(facet, point)) {
            continue;
        }
        if (is_there(&first) && fabsf(rp_vec3_dot(first.normal, facet->normal)) < parallel_cosine) {
            return (barrier){0};
        }
        if (fraction <= first_fraction) {
            first = (barrier){point, rp_vec3_scale(facet->normal, start < 0 ? -1 : 1)};
            first_fraction = fraction;
        }
    }
    return first;
}

static void push_out(rp_limp_part *part, const touching *near, rp_vec3 centre, rp_vec3 normal,
                     float depth) {
    rp_vec3 arm = rp_vec3_along(rp_part_arm(part, centre), normal, -part->radius);
    rp_vec3 travel = rp_part_travel(part, arm);
    float lift = rp_overlap_undone(depth, -rp_vec3_dot(travel, normal), near->seconds) /
                 rp_solver_body_give(&part->rigid, arm, normal);
    rp_solver_body_push(&part->rigid, arm, rp_vec3_scale(normal, lift));

    rp_vec3 slip = rp_vec3_across(rp_part_travel(part, arm), normal);
    rp_vec3 way = rp_vec3_normalize(slip);
    float hold = rp_vec3_length(slip) / rp_solver_body_give(&part->rigid, arm, way);
    rp_solver_body_push(&part->rigid, arm,
                        rp_vec3_scale(way, -rp_min(hold, near->friction * lift)));
}

static void keep_sphere_clear(rp_limp_part *part, const touching *near, rp_vec3 centre,
                              rp_vec3 place) {
    for (uint32_t index = 0; index < near->facet_count; index++) {
        if (fabsf(height_over(near->facets[index], place)) >= part->radius) {
            continue;
        }
        rp_contact contact =
            rp_facet_nearest(near->facets[index], &(rp_pill){place, 0, part->radius});
        if (contact.gap < 0) {
            push_out(part, near, centre, contact.normal, -contact.gap);
            place = rp_part_point(part, centre);
        }
    }
}

// Leaves out those whose planes the part is clear of, on the side that it hangs from.
static void choose_facets(touching *near, const rp_limb_facets *facets, const rp_limp_part *part,
                          rp_vec3 source) {
    rp_vec3 from = rp_part_point(part, part->from);
    rp_vec3 to = rp_part_point(part, part->to);
    near->facet_count = 0;
    for (const rp_facet *facet = facets->items; facet < facets->items + facets->count; facet++) {
        float side = height_over(facet, source) < 0 ? -1 : 1;
        if (rp_min(side * height_over(facet, from), side * height_over(facet, to)) < part->radius) {
            near->facets[near->facet_count++] = facet;
        }
    }
}

// Returns what its far end is behind.
static barrier keep_part_out(rp_limp_part *part, const touching *near, rp_vec3 source,
                             barrier wall) {
    // What is fixed to the hips cannot give way.
    for (uint32_t sphere = part->parent == 0; sphere < part->sphere_count; sphere++) {
        float fraction = (float)sphere / (float)(part->sphere_count - 1);
        rp_vec3 centre = rp_vec3_blend(part->from, part->to, fraction);
        rp_vec3 place = rp_part_point(part, centre);
        if (!is_there(&wall)) {
            wall = barrier_between(near, source, place);
        }
        float height = rp_vec3_dot(wall.normal, rp_vec3_subtract(place, wall.point));
        if (height < 0) {
            push_out(part, near, centre, wall.normal, part->radius - height);
        } else {
            wall = (barrier){0};
            keep_sphere_clear(part, near, centre, place);
        }
        source = place;
    }
    return wall;
}

void rp_limp_keep_out(rp_limp_body *limp, const rp_limb_survey *survey, float friction,
                      float seconds) {
    barrier walls[RP_MAX_RAGDOLL_BODIES] = {0};
    touching near = {.friction = friction, .seconds = seconds};
    for (uint32_t index = 1; index < limp->part_count; index++) {
        rp_limp_part *part = &limp->parts[index];
        rp_vec3 source = limp->parts[part->parent].rigid.place;
        choose_facets(&near, &survey->facets[index], part, source);
        if (near.facet_count > 0 || is_there(&walls[part->parent])) {
            walls[index] = keep_part_out(part, &near, source, walls[part->parent]);
        }
    }
}
