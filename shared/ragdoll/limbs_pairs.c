// Keeps a limp body's parts out of each other.
#include "ragdoll/limbs_parts.h"

// Of the nearest points of two parts' axes.
typedef struct {
    rp_vec3 first_arm;
    rp_vec3 second_arm;
    rp_vec3 gap; // from the first to the second
} approach;

static float fraction_along(rp_vec3 span, rp_vec3 point) {
    return rp_clamp(rp_vec3_dot(point, span) / rp_vec3_dot(span, span), 0, 1);
}

static approach approach_of(const rp_limp_part *first, const rp_limp_part *second) {
    rp_vec3 first_start = rp_part_arm(first, first->from);
    rp_vec3 second_start = rp_part_arm(second, second->from);
    rp_vec3 first_span = rp_vec3_subtract(rp_part_arm(first, first->to), first_start);
    rp_vec3 second_span = rp_vec3_subtract(rp_part_arm(second, second->to), second_start);
    rp_vec3 between = rp_vec3_subtract(rp_vec3_add(second->rigid.place, second_start),
                                       rp_vec3_add(first->rigid.place, first_start));

    // Seen along the second, which is then a point, the first is still a line unless parallel.
    rp_vec3 seen = rp_vec3_across(first_span, rp_vec3_normalize(second_span));
    float on_first = rp_vec3_dot(seen, seen) > 1e-10F ? fraction_along(seen, between) : 0.5F;
    float on_second =
        fraction_along(second_span, rp_vec3_subtract(rp_vec3_scale(first_span, on_first), between));
    rp_vec3 point = rp_vec3_along(between, second_span, on_second);
    on_first = fraction_along(first_span, point);
    return (approach){rp_vec3_along(first_start, first_span, on_first),
                      rp_vec3_along(second_start, second_span, on_second),
                      rp_vec3_along(point, first_span, -on_first)};
}

// Parts that overlap at rest may come a little nearer than they are there.
void rp_limp_find_pairs(rp_limp_body *limp) {
    const float part_of_rest = 0.85F;
    for (uint32_t second = 1; second < limp->part_count; second++) {
        for (uint32_t first = 0; first < second; first++) {
            const rp_limp_part *one = &limp->parts[first];
            const rp_limp_part *other = &limp->parts[second];
            if (other->parent == first) {
                continue;
            }
            float at_rest = rp_vec3_length(approach_of(one, other).gap);
            float touching = one->radius + other->radius;
            limp->pairs[limp->pair_count++] =
                (rp_limb_pair){(uint8_t)first, (uint8_t)second,
                               at_rest < touching ? part_of_rest * at_rest : touching};
        }
    }
}

void rp_limp_survey_pairs(const rp_limp_body *limp, float margin, rp_limb_survey *survey) {
    survey->pair_count = 0;
    for (const rp_limb_pair *pair = limp->pairs; pair < limp->pairs + limp->pair_count; pair++) {
        const rp_limp_part *first = &limp->parts[pair->first];
        const rp_limp_part *second = &limp->parts[pair->second];
        float apart = rp_vec3_distance(first->rigid.place, second->rigid.place);
        if (apart < first->reach + second->reach + margin &&
            rp_vec3_length(approach_of(first, second).gap) < pair->distance + margin) {
            survey->pairs[survey->pair_count++] = *pair;
        }
    }
}

static void keep_pair_apart(rp_limp_part *first, rp_limp_part *second, float distance,
                            float seconds) {
    approach near = approach_of(first, second);
    float depth = distance - rp_vec3_length(near.gap);
    if (depth <= 0) {
        return;
    }
    rp_vec3 normal = rp_direction_or(near.gap, RP_UP);
    rp_vec3 closing = rp_vec3_subtract(rp_part_travel(first, near.first_arm),
                                       rp_part_travel(second, near.second_arm));
    float push = rp_overlap_undone(depth, rp_vec3_dot(closing, normal), seconds) /
                 (rp_solver_body_give(&first->rigid, near.first_arm, normal) +
                  rp_solver_body_give(&second->rigid, near.second_arm, normal));
    rp_solver_body_push(&first->rigid, near.first_arm, rp_vec3_scale(normal, -push));
    rp_solver_body_push(&second->rigid, near.second_arm, rp_vec3_scale(normal, push));
}

void rp_limp_keep_apart(rp_limp_body *limp, const rp_limb_survey *survey, float seconds) {
    for (uint32_t index = 0; index < survey->pair_count; index++) {
        const rp_limb_pair *pair = &survey->pairs[index];
        keep_pair_apart(&limp->parts[pair->first], &limp->parts[pair->second], pair->distance,
                        seconds);
    }
}
