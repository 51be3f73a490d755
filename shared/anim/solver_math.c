#include "anim/solver_math.h"

bool rp_vec3_is_finite(rp_vec3 vector) {
    return isfinite(rp_vec3_dot(vector, vector));
}

rp_vec3 rp_vec3_at_most(rp_vec3 vector, float length) {
    float own = rp_vec3_length(vector);
    return own > length ? rp_vec3_scale(vector, length / own) : vector;
}

rp_vec3 rp_direction_or(rp_vec3 vector, rp_vec3 fallback) {
    float length = rp_vec3_length(vector);
    return length > RP_NO_LENGTH ? rp_vec3_scale(vector, 1 / length) : fallback;
}

rp_vec3 rp_direction_across(rp_vec3 side, rp_vec3 axis) {
    rp_vec3 across = rp_vec3_across(side, axis);
    // What is left of a side that lies along the axis is only rounding error.
    if (rp_vec3_dot(across, across) <= 1e-8F * rp_vec3_dot(side, side) + 1e-16F) {
        across = rp_vec3_across(fabsf(axis.z) < 0.9F ? RP_FORWARD : RP_UP, axis);
    }
    return rp_vec3_normalize(across);
}

rp_quat rp_quat_between(rp_vec3 from, rp_vec3 to) {
    rp_vec3 start = rp_direction_or(from, (rp_vec3){0});
    rp_vec3 end = rp_direction_or(to, (rp_vec3){0});
    rp_vec3 halfway = rp_vec3_add(start, end);
    float square = rp_vec3_dot(halfway, halfway);
    if (square < 1e-8F && rp_vec3_dot(start, end) < 0) {
        rp_vec3 axis = rp_direction_across(RP_UP, start);
        return (rp_quat){axis.x, axis.y, axis.z, 0};
    }
    // Unlike 1 plus the cosine, these keep their precision near half a turn.
    rp_vec3 axis = rp_vec3_cross(start, halfway);
    return rp_quat_normalize((rp_quat){axis.x, axis.y, axis.z, square / 2});
}

rp_quat rp_quat_part(rp_quat unit, float part) {
    return part == 1 ? unit : rp_quat_from_vector(rp_vec3_scale(rp_quat_to_vector(unit), part));
}

rp_apex rp_apex_of(float base, float first_side, float second_side) {
    float squares = (first_side - second_side) * (first_side + second_side);
    float along = base > RP_NO_LENGTH ? (base + squares / base) / 2 : 0;
    along = rp_clamp(along, -first_side, first_side);
    return (rp_apex){along, sqrtf((first_side - along) * (first_side + along))};
}

// e to the minus `amount`, at a tenth of the cost of rp_pow.
static float decay_of(float amount) {
    double part = amount / 8.0;
    double root = 1 / (1 + part * (1 + part * (0.5 + part * (1.0 / 6 + part * (1.0 / 24)))));
    root *= root;
    root *= root;
    return (float)(root * root);
}

// Ends a decay before it reaches the slow subnormal numbers.
static rp_vec3 settle(rp_vec3 vector) {
    return rp_vec3_dot(vector, vector) < 1e-14F ? (rp_vec3){0} : vector;
}

void rp_follow(rp_follower *follower, rp_vec3 goal, float seconds, float elapsed_seconds) {
    float rate = 6 / seconds;
    float decay = decay_of(rate * elapsed_seconds);
    rp_vec3 gap = rp_vec3_subtract(follower->value, goal);
    rp_vec3 drift = rp_vec3_scale(rp_vec3_along(follower->velocity, gap, rate), elapsed_seconds);
    follower->value = rp_vec3_add(goal, settle(rp_vec3_scale(rp_vec3_add(gap, drift), decay)));
    follower->velocity =
        settle(rp_vec3_scale(rp_vec3_along(follower->velocity, drift, -rate), decay));
}
