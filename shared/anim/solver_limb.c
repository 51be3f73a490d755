// Two-bone inverse kinematics.
#include "anim/solver.h"

// A middle joint that stands out by this part of the limb's length shows which way the limb bends.
static const float clear_bend = 0.1F;

// The limb's own hint counts only as far as the limb is nearly straight and has to bend further, so
// a limb that is at its target stays as it is.
static rp_vec3 side_of(rp_puppet *puppet, const rp_limb *limb, rp_vec3 upper, rp_vec3 axis,
                       float height) {
    rp_vec3 side = rp_vec3_across(upper, axis);
    float doubt = height - rp_vec3_length(side);
    if (doubt > 0) {
        rp_vec3 hint = rp_matrix_direction(rp_puppet_matrix(puppet, limb->upper), limb->bend);
        side = rp_vec3_along(side, rp_direction_across(hint, axis), doubt);
    }
    return rp_direction_across(side, axis);
}

rp_limb_reach rp_limb_solve(rp_puppet *puppet, const rp_limb *limb, rp_vec3 target) {
    rp_vec3 root = rp_puppet_place(puppet, limb->upper);
    rp_vec3 middle = rp_puppet_place(puppet, limb->lower);
    rp_vec3 upper = rp_vec3_subtract(middle, root);
    rp_vec3 lower = rp_vec3_subtract(rp_puppet_place(puppet, limb->end), middle);
    rp_vec3 wanted = rp_vec3_subtract(target, root);
    float upper_length = rp_vec3_length(upper);
    float lower_length = rp_vec3_length(lower);
    float length = upper_length + lower_length;
    float span = rp_clamp(rp_vec3_length(wanted), fabsf(upper_length - lower_length), length);

    // It bends along its present axis, and then swings to the target.
    rp_apex apex = rp_apex_of(span, upper_length, lower_length);
    rp_vec3 axis = rp_direction_or(rp_vec3_add(upper, lower), RP_UP);
    rp_vec3 side = side_of(puppet, limb, upper, axis, rp_min(apex.height, clear_bend * length));
    rp_vec3 bent_upper = rp_vec3_along(rp_vec3_scale(axis, apex.along), side, apex.height);
    rp_vec3 bent_whole = rp_vec3_scale(axis, span);
    rp_vec3 bent_lower = rp_vec3_subtract(bent_whole, bent_upper);
    rp_quat swing = rp_quat_between(axis, wanted);
    return (rp_limb_reach){rp_quat_multiply(swing, rp_quat_between(upper, bent_upper)),
                           rp_quat_multiply(swing, rp_quat_between(lower, bent_lower)),
                           rp_vec3_add(root, rp_quat_rotate(swing, bent_upper)),
                           rp_vec3_add(root, rp_quat_rotate(swing, bent_whole))};
}

void rp_limb_move(rp_puppet *puppet, const rp_limb *limb, rp_vec3 target, rp_quat end_turn) {
    rp_limb_reach reach = rp_limb_solve(puppet, limb, target);
    rp_puppet_turn(puppet, limb->end,
                   rp_quat_multiply(rp_quat_inverse(reach.lower_turn), end_turn));
    rp_puppet_turn(puppet, limb->lower,
                   rp_quat_multiply(rp_quat_inverse(reach.upper_turn), reach.lower_turn));
    rp_puppet_turn(puppet, limb->upper, reach.upper_turn);
}

float rp_limb_length(rp_puppet *puppet, const rp_limb *limb) {
    rp_vec3 middle = rp_puppet_place(puppet, limb->lower);
    return rp_vec3_distance(rp_puppet_place(puppet, limb->upper), middle) +
           rp_vec3_distance(middle, rp_puppet_place(puppet, limb->end));
}
