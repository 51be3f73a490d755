#include "anim/solver.h"

void rp_solver_body_turn(rp_solver_body *body, rp_vec3 turn) {
    rp_quat turned =
        rp_quat_multiply((rp_quat){turn.x / 2, turn.y / 2, turn.z / 2, 1}, body->rotation);
    float scale = 1 / sqrtf(rp_quat_dot(turned, turned));
    body->rotation =
        (rp_quat){turned.x * scale, turned.y * scale, turned.z * scale, turned.w * scale};
}

void rp_solver_body_push(rp_solver_body *body, rp_vec3 arm, rp_vec3 push) {
    body->place = rp_vec3_along(body->place, push, body->give);
    rp_solver_body_turn(body, rp_vec3_scale(rp_vec3_cross(arm, push), body->turn_give));
}

// Adds how a push along each axis moves the arm's end.
static void add_gives(rp_matrix *gives, const rp_solver_body *body, rp_vec3 arm) {
    rp_vec3 lever = rp_vec3_scale(arm, -body->turn_give);
    float across = body->give - rp_vec3_dot(arm, lever);
    gives->x = rp_vec3_along(gives->x, lever, arm.x);
    gives->y = rp_vec3_along(gives->y, lever, arm.y);
    gives->z = rp_vec3_along(gives->z, lever, arm.z);
    gives->x.x += across;
    gives->y.y += across;
    gives->z.z += across;
}

// By Cramer's rule.
static rp_vec3 push_for(const rp_matrix *gives, rp_vec3 shift) {
    rp_vec3 first = rp_vec3_cross(gives->y, gives->z);
    rp_vec3 push = {rp_vec3_dot(first, shift),
                    rp_vec3_dot(rp_vec3_cross(gives->z, gives->x), shift),
                    rp_vec3_dot(rp_vec3_cross(gives->x, gives->y), shift)};
    float determinant = rp_vec3_dot(first, gives->x);
    return rp_vec3_scale(push, determinant > 0 ? 1 / determinant : 0);
}

void rp_shift_between(rp_solver_body *first, rp_vec3 first_arm, rp_solver_body *second,
                      rp_vec3 second_arm, rp_vec3 shift, float softness) {
    rp_matrix gives = {.x.x = softness, .y.y = softness, .z.z = softness};
    add_gives(&gives, first, first_arm);
    add_gives(&gives, second, second_arm);
    rp_vec3 push = push_for(&gives, shift);
    rp_solver_body_push(first, first_arm, rp_vec3_scale(push, -1));
    rp_solver_body_push(second, second_arm, push);
}

void rp_turn_between(rp_solver_body *first, rp_solver_body *second, rp_vec3 turn, float softness) {
    float give = first->turn_give + second->turn_give + softness;
    rp_solver_body_turn(first, rp_vec3_scale(turn, -first->turn_give / give));
    rp_solver_body_turn(second, rp_vec3_scale(turn, second->turn_give / give));
}
