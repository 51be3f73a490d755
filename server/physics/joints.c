// A joint is nine rows for the solver: three for its point, three for its limits, three for
// friction.
#include "physics/parts.h"

// The share of an error that one step takes back.
static const float point_stiffness = 0.5F;
static const float limit_stiffness = 0.2F;

static const rp_vec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

rp_rigid_joint *rp_joint_add(rp_physics *physics, const rp_joint_options *options) {
    if (physics->joint_count == RP_MAX_JOINTS) {
        return NULL;
    }
    rp_rigid *parent = options->parent;
    rp_rigid *child = options->child;
    rp_rigid_joint *joint = rp_pool_take(&physics->pool, sizeof *joint);
    *joint = (rp_rigid_joint){.options = *options,
                              .linkage.bodies = {&parent->dynamics, &child->dynamics},
                              .next = {parent->joints[0], child->joints[1]}};
    parent->joints[0] = joint;
    child->joints[1] = joint;
    physics->joint_count++;
    return joint;
}

static bool hangs_from(const rp_rigid *child, const rp_rigid *parent) {
    const rp_rigid_joint *joint = child->joints[1];
    while (joint != NULL && joint->options.parent != parent) {
        joint = joint->next[1];
    }
    return joint != NULL;
}

bool rp_rigids_are_joined(const rp_rigid *first, const rp_rigid *second) {
    return hangs_from(first, second) || hangs_from(second, first);
}

static void unlist(rp_rigid *body, uint32_t side, const rp_rigid_joint *joint) {
    rp_rigid_joint **link = &body->joints[side];
    while (*link != joint) {
        link = &(*link)->next[side];
    }
    *link = joint->next[side];
}

void rp_joints_remove(rp_physics *physics, rp_rigid *body) {
    for (uint32_t side = 0; side < 2; side++) {
        while (body->joints[side] != NULL) {
            rp_rigid_joint *joint = body->joints[side];
            unlist(joint->options.parent, 0, joint);
            unlist(joint->options.child, 1, joint);
            rp_pool_give_back(&physics->pool, joint);
            physics->joint_count--;
        }
    }
}

static void hold_point(const rp_joint_options *options, rp_joint_row *rows, float seconds) {
    rp_vec3 first = rp_matrix_point(&options->parent->placement, options->in_parent.position);
    rp_vec3 second = rp_matrix_point(&options->child->placement, options->in_child.position);
    rp_vec3 first_arm = rp_vec3_subtract(first, options->parent->dynamics.centre);
    rp_vec3 second_arm = rp_vec3_subtract(second, options->child->dynamics.centre);
    for (uint32_t index = 0; index < 3; index++) {
        rp_vec3 axis = axes[index];
        float error = rp_vec3_dot(rp_vec3_subtract(first, second), axis);
        rows[index] =
            (rp_joint_row){axis,
                           {rp_vec3_cross(axis, first_arm), rp_vec3_cross(second_arm, axis)},
                           error * point_stiffness / seconds,
                           -FLT_MAX,
                           FLT_MAX};
    }
}

static rp_joint_row turning_row(rp_vec3 axis, float speed, float least, float most) {
    return (rp_joint_row){{0, 0, 0}, {rp_vec3_scale(axis, -1), axis}, speed, least, most};
}

// Within its range, it may turn as fast as just reaches the nearer limit.
static rp_joint_row limit_row(rp_vec3 axis, float angle, float lowest, float highest,
                              float seconds) {
    bool is_locked = highest - lowest < 0.01F;
    bool is_low = angle < (lowest + highest) / 2;
    float error = (is_low ? lowest : highest) - angle;
    bool is_within = !is_locked && angle > lowest && angle < highest;
    return turning_row(axis, error * (is_within ? 1 : limit_stiffness) / seconds,
                       is_low && !is_locked ? 0 : -FLT_MAX, is_low || is_locked ? FLT_MAX : 0);
}

void rp_joint_prepare(rp_rigid_joint *joint, float seconds) {
    const rp_joint_options *options = &joint->options;
    rp_joint_row *rows = joint->linkage.rows;
    rp_quat base =
        rp_quat_multiply(options->parent->options.pose.rotation, options->in_parent.rotation);
    rp_quat tip =
        rp_quat_multiply(options->child->options.pose.rotation, options->in_child.rotation);
    rp_quat turn = rp_quat_multiply(rp_quat_inverse(base), tip);
    rp_quat twist = rp_quat_normalize((rp_quat){turn.x, 0, 0, turn.w});
    rp_vec3 swing = rp_quat_to_vector(rp_quat_multiply(turn, rp_quat_inverse(twist)));
    rp_vec3 angles = {rp_quat_to_vector(twist).x, swing.y, swing.z};

    // The angles change nearly independently about the axes of the frame that is half swung.
    rp_quat between = rp_quat_multiply(base, rp_quat_from_vector(rp_vec3_scale(swing, 0.5F)));
    float most = options->friction * seconds;
    for (uint32_t index = 0; index < 3; index++) {
        rp_vec3 axis = rp_quat_rotate(between, axes[index]);
        rows[index] = turning_row(axis, 0, -most, most);
        rows[3 + index] = limit_row(axis, rp_vec3_dot(angles, axes[index]),
                                    rp_vec3_dot(options->lowest, axes[index]),
                                    rp_vec3_dot(options->highest, axes[index]), seconds);
    }
    // The last rows to be solved are the best met.
    hold_point(options, rows + RP_TURNING_ROWS, seconds);
}
