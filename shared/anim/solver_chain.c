// Inverse kinematics for a chain of any length.
#include "anim/solver.h"

enum { FABRIK_ROUNDS = 4 };

// A middle that stands out by this part of the chain's length shows which way the chain bends.
static const float clear_bend = 0.05F;

typedef struct {
    rp_vec3 points[RP_MAX_CHAIN];
    float lengths[RP_MAX_CHAIN]; // from each point to the next
    float length;
    uint32_t last;
} polyline;

static polyline polyline_of(rp_puppet *puppet, const rp_chain *chain) {
    polyline line = {.points = {rp_puppet_place(puppet, chain->bones[0])},
                     .last = chain->count - 1};
    for (uint32_t index = 0; index < line.last; index++) {
        line.points[index + 1] = rp_puppet_place(puppet, chain->bones[index + 1]);
        line.lengths[index] = rp_vec3_distance(line.points[index], line.points[index + 1]);
        line.length += line.lengths[index];
    }
    return line;
}

// FABRIK cannot shorten a straight chain along its own line, so such a chain is bowed first.
static void bow(polyline *line, float span, rp_vec3 hint) {
    rp_vec3 whole = rp_vec3_subtract(line->points[line->last], line->points[0]);
    float own_span = rp_vec3_length(whole);
    float straightness = rp_ease_between(own_span / rp_max(line->length, RP_NO_LENGTH), 0.98F, 1);
    float height = straightness * sqrtf(rp_max(own_span - span, 0) * line->length) / 2;
    rp_vec3 axis = rp_direction_or(whole, RP_UP);
    rp_vec3 side =
        rp_vec3_across(rp_vec3_subtract(line->points[(line->last + 1) / 2], line->points[0]), axis);
    float doubt = rp_max(clear_bend * line->length - rp_vec3_length(side), 0);
    side = rp_direction_across(rp_vec3_along(side, rp_direction_across(hint, axis), doubt), axis);
    for (uint32_t index = 1; index < line->last; index++) {
        float part = (float)index / (float)line->last;
        line->points[index] =
            rp_vec3_along(line->points[index], side, 4 * part * (1 - part) * height);
    }
}

// Turning it as a whole first keeps its shape, which FABRIK alone would spend on the turn.
static void swing_to(polyline *line, rp_vec3 target) {
    rp_vec3 root = line->points[0];
    rp_quat swing = rp_quat_between(rp_vec3_subtract(line->points[line->last], root),
                                    rp_vec3_subtract(target, root));
    for (uint32_t index = 1; index <= line->last; index++) {
        rp_vec3 arm = rp_vec3_subtract(line->points[index], root);
        line->points[index] = rp_vec3_add(root, rp_quat_rotate(swing, arm));
    }
}

static rp_vec3 towards(rp_vec3 from, rp_vec3 to, float distance) {
    return rp_vec3_along(from, rp_direction_or(rp_vec3_subtract(to, from), RP_UP), distance);
}

static void reach_backwards(polyline *line, rp_vec3 target) {
    line->points[line->last] = target;
    for (uint32_t index = line->last - 1; index > 0; index--) {
        line->points[index] =
            towards(line->points[index + 1], line->points[index], line->lengths[index]);
    }
}

static void reach_forwards(polyline *line) {
    for (uint32_t index = 0; index < line->last; index++) {
        line->points[index + 1] =
            towards(line->points[index], line->points[index + 1], line->lengths[index]);
    }
}

// The nearest to `distance` that the chain from that point on can span.
static float spannable(const polyline *line, uint32_t point, float distance) {
    float sum = 0;
    float longest = 0;
    for (uint32_t index = point; index < line->last; index++) {
        sum += line->lengths[index];
        longest = rp_max(longest, line->lengths[index]);
    }
    return rp_clamp(distance, 2 * longest - sum, sum);
}

// FABRIK is slow to converge near full stretch. This last forward pass puts each point where the
// rest of the chain can still reach the target from, which makes it exact.
static void close_on(polyline *line, rp_vec3 target) {
    for (uint32_t index = 0; index < line->last; index++) {
        rp_vec3 start = line->points[index];
        float length = line->lengths[index];
        rp_vec3 next = towards(start, line->points[index + 1], length);
        float distance = rp_vec3_distance(next, target);
        float rest = spannable(line, index + 1, distance);
        float base = rp_vec3_distance(start, target);
        if (rest != distance && base > RP_NO_LENGTH) {
            rp_vec3 axis = rp_vec3_scale(rp_vec3_subtract(target, start), 1 / base);
            rp_vec3 side = rp_direction_across(rp_vec3_subtract(next, start), axis);
            rp_apex apex = rp_apex_of(base, length, rest);
            next = rp_vec3_along(rp_vec3_along(start, axis, apex.along), side, apex.height);
        }
        line->points[index + 1] = next;
    }
}

rp_quat rp_chain_point(rp_puppet *puppet, const rp_chain *chain, const rp_vec3 *directions,
                       float weight) {
    rp_quat total = RP_NO_ROTATION;
    for (uint32_t index = 0; index + 1 < chain->count; index++) {
        rp_vec3 own = rp_vec3_subtract(rp_puppet_place(puppet, chain->bones[index + 1]),
                                       rp_puppet_place(puppet, chain->bones[index]));
        rp_quat turn = rp_quat_part(rp_quat_between(own, directions[index]), weight);
        rp_puppet_turn(puppet, chain->bones[index], turn);
        total = rp_quat_multiply(turn, total);
    }
    return total;
}

void rp_chain_move(rp_puppet *puppet, const rp_chain *chain, rp_vec3 target, rp_quat end_turn) {
    polyline line = polyline_of(puppet, chain);
    rp_vec3 hint = rp_matrix_direction(rp_puppet_matrix(puppet, chain->bones[0]), chain->bend);
    bow(&line, rp_vec3_distance(line.points[0], target), hint);
    swing_to(&line, target);
    for (int round = 0; round < FABRIK_ROUNDS; round++) {
        reach_backwards(&line, target);
        reach_forwards(&line);
    }
    close_on(&line, target);
    rp_vec3 directions[RP_MAX_CHAIN] = {0};
    for (uint32_t index = 0; index < line.last; index++) {
        directions[index] = rp_vec3_subtract(line.points[index + 1], line.points[index]);
    }
    rp_quat carried = rp_chain_point(puppet, chain, directions, 1);
    rp_puppet_turn(puppet, chain->bones[line.last],
                   rp_quat_multiply(end_turn, rp_quat_inverse(carried)));
}

void rp_keep_apart(rp_vec3 *first, float first_give, rp_vec3 *second, float second_give,
                   float distance) {
    rp_vec3 gap = rp_vec3_subtract(*second, *first);
    float own = rp_vec3_length(gap);
    float give = first_give + second_give;
    if (own > RP_NO_LENGTH && give > 1e-6F) {
        float excess = (own - distance) / (own * give);
        *first = rp_vec3_along(*first, gap, excess * first_give);
        *second = rp_vec3_along(*second, gap, -excess * second_give);
    }
}
