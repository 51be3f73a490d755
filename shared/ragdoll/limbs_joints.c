// Holds a limp body's parts together, and within the limits of their joints.
#include "ragdoll/limbs_parts.h"

rp_joint_range rp_joint_range_of(const rp_ragdoll_body *body) {
    const rp_ragdoll_joint *joint = &body->joint;
    if (joint->is_hinge) {
        return (rp_joint_range){.middle =
                                    rp_quat_about(joint->axis, (joint->least + joint->most) / 2),
                                .axis = joint->axis,
                                .twist_sine = rp_sin((joint->most - joint->least) / 4),
                                .swing_cosine = 1};
    }
    rp_vec3 along = rp_vec3_normalize(rp_vec3_subtract(body->to, body->from));
    return (rp_joint_range){.middle = rp_quat_between(along, joint->axis),
                            .axis = along,
                            .twist_sine = rp_sin(joint->twist / 2),
                            .swing_sine = rp_sin(joint->swing / 2),
                            .swing_cosine = rp_cos(joint->swing / 2)};
}

static rp_quat quat_of(rp_vec3 axis, float sine, float cosine) {
    return (rp_quat){axis.x * sine, axis.y * sine, axis.z * sine, cosine};
}

// Splits a rotation from the range's middle into a twist and then a swing, and limits each.
static rp_quat nearest_within(const rp_joint_range *range, rp_quat turn) {
    float along = rp_vec3_dot((rp_vec3){turn.x, turn.y, turn.z}, range->axis);
    float swing_cosine = sqrtf(along * along + turn.w * turn.w);
    if (swing_cosine < RP_NO_LENGTH) {
        return RP_NO_ROTATION;
    }
    float twist_sine = (turn.w < 0 ? -along : along) / swing_cosine;
    rp_quat twist = quat_of(range->axis, along / swing_cosine, turn.w / swing_cosine);
    rp_quat swing = rp_quat_multiply(turn, rp_quat_inverse(twist));
    if (swing_cosine < range->swing_cosine) {
        rp_vec3 axis = rp_vec3_normalize((rp_vec3){swing.x, swing.y, swing.z});
        swing = quat_of(axis, range->swing_sine, range->swing_cosine);
    }
    if (fabsf(twist_sine) > range->twist_sine) {
        float sine = twist_sine < 0 ? -range->twist_sine : range->twist_sine;
        twist = quat_of(range->axis, sine, sqrtf(rp_max(1 - sine * sine, 0)));
    }
    return rp_quat_multiply(swing, twist);
}

rp_vec3 rp_joint_excess(const rp_limp_body *limp, const rp_limp_part *part) {
    rp_quat middle = rp_quat_multiply(limp->parts[part->parent].rigid.rotation, part->range.middle);
    rp_quat turn = rp_quat_multiply(rp_quat_inverse(middle), part->rigid.rotation);
    rp_quat back = rp_quat_multiply(nearest_within(&part->range, turn), rp_quat_inverse(turn));
    return rp_quat_rotate(middle, rp_small_turn(back));
}

static void keep_in_range(rp_limp_body *limp, rp_limp_part *part) {
    const float unnoticed_radians = 1e-5F;
    rp_vec3 excess = rp_joint_excess(limp, part);
    float angle = rp_vec3_length(excess);
    if (angle > part->slack + unnoticed_radians) {
        rp_turn_between(&limp->parts[part->parent].rigid, &part->rigid,
                        rp_vec3_scale(excess, 1 - part->slack / angle), 0);
    }
}

static void keep_in_socket(rp_limp_body *limp, rp_limp_part *part) {
    rp_limp_part *parent = &limp->parts[part->parent];
    rp_vec3 socket = rp_part_arm(parent, part->socket);
    rp_vec3 end = rp_part_arm(part, part->from);
    rp_vec3 gap = rp_vec3_subtract(rp_vec3_add(parent->rigid.place, socket),
                                   rp_vec3_add(part->rigid.place, end));
    rp_shift_between(&parent->rigid, socket, &part->rigid, end, gap, 0);
}

void rp_limp_keep_joints(rp_limp_body *limp) {
    for (uint32_t index = 1; index < limp->part_count; index++) {
        keep_in_range(limp, &limp->parts[index]);
        keep_in_socket(limp, &limp->parts[index]);
    }
}

// From its socket to its end.
static rp_vec3 gap_of(const rp_limp_body *limp, const rp_limp_part *part) {
    return rp_vec3_subtract(rp_part_point(part, part->from),
                            rp_part_point(&limp->parts[part->parent], part->socket));
}

bool rp_limp_is_joined(const rp_limp_body *limp, float metres) {
    for (uint32_t index = 1; index < limp->part_count; index++) {
        rp_vec3 gap = gap_of(limp, &limp->parts[index]);
        if (rp_vec3_dot(gap, gap) > metres * metres) {
            return false;
        }
    }
    return true;
}

// Along each axis, so that it has no jump when another part becomes the furthest out.
rp_vec3 rp_limp_strain(const rp_limp_body *limp) {
    const float unnoticed_metres = 0.015F;
    rp_vec3 strays[RP_MAX_RAGDOLL_BODIES] = {0};
    rp_box bounds = {0};
    for (uint32_t index = 1; index < limp->part_count; index++) {
        const rp_limp_part *part = &limp->parts[index];
        strays[index] = rp_vec3_add(strays[part->parent], gap_of(limp, part));
        bounds = rp_box_join(bounds, (rp_box){strays[index], strays[index]});
    }
    rp_vec3 strain = rp_vec3_add(bounds.lowest, bounds.highest);
    return rp_vec3_subtract(strain, rp_vec3_at_most(strain, unnoticed_metres));
}

void rp_limp_close_joints(rp_limp_body *limp) {
    for (uint32_t index = 1; index < limp->part_count; index++) {
        rp_limp_part *part = &limp->parts[index];
        part->rigid.place = rp_vec3_subtract(part->rigid.place, gap_of(limp, part));
    }
}
