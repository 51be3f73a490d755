#include "sim/ragdolls/doll.h"

#include "anim/solver_math.h"
#include "ragdoll/rules.h"

// That of the simple rule, by which the owner predicts the slide.
static const float friction = 0.6F;
static const float drag = 0.05F;
static const float spin_drag = 1.5F;

// Newton metres for each kilogram of the lighter body.
static const float joint_friction = 0.4F;

// A thin capsule would spin faster than the joints can be solved for, so its mass is spread wider.
static const float least_girth = 0.12F;

// What a clip may give a limb, in metres and in radians a second.
static const float fastest_limb = 8;
static const float fastest_spin = 20;

// A push is half as strong this far from the body that is hit.
static const float push_reach = 0.5F;

// At full strength, a body makes up its distance from the clip's in about this time.
static const float catching_seconds = 0.06F;
static const float steering_seconds = 1.0F / 60;

static rp_vec3 point_of(const rp_rigid_pose *pose, rp_vec3 point) {
    return rp_vec3_add(pose->position, rp_quat_rotate(pose->rotation, point));
}

static rp_vec3 middle_of(const rp_ragdoll_body *body, const rp_rigid_pose *pose) {
    return point_of(pose, rp_vec3_blend(body->from, body->to, 0.5F));
}

void rp_doll_pose_of(rp_doll_pose *pose, const rp_ragdoll_model *model, const rp_matrix *space,
                     const rp_matrix *bones) {
    for (uint32_t index = 0; index < model->body_count; index++) {
        const rp_ragdoll_body *body = &model->bodies[index];
        rp_matrix bone = rp_matrix_multiply(space, &bones[body->bone]);
        rp_quat rotation = rp_ragdoll_body_rotation(body, &bone);
        pose->bodies[index] = (rp_rigid_pose){
            .position = rp_vec3_subtract(bone.origin, rp_quat_rotate(rotation, body->from)),
            .rotation = rotation};
    }
}

void rp_doll_pose_carry(rp_doll_pose *pose, const rp_ragdoll_model *model, rp_vec3 hips,
                        rp_quat rotation) {
    rp_vec3 old_hips = point_of(&pose->bodies[0], model->bodies[0].from);
    rp_quat turn = rp_quat_multiply(rotation, rp_quat_inverse(pose->bodies[0].rotation));
    for (uint32_t index = 0; index < model->body_count; index++) {
        rp_rigid_pose *body = &pose->bodies[index];
        rp_vec3 arm = rp_quat_rotate(turn, rp_vec3_subtract(body->position, old_hips));
        body->position = rp_vec3_add(hips, arm);
        body->rotation = rp_quat_normalize(rp_quat_multiply(turn, body->rotation));
    }
}

static rp_vec3 velocity_between(const rp_ragdoll_body *body, const rp_rigid_pose *from,
                                const rp_rigid_pose *to, float seconds) {
    rp_vec3 way = rp_vec3_subtract(middle_of(body, to), middle_of(body, from));
    return rp_vec3_at_most(rp_vec3_scale(way, 1 / seconds), fastest_limb);
}

static rp_vec3 spin_between(const rp_rigid_pose *from, const rp_rigid_pose *to, float seconds) {
    rp_quat turn = rp_quat_multiply(to->rotation, rp_quat_inverse(from->rotation));
    return rp_vec3_at_most(rp_vec3_scale(rp_quat_to_vector(turn), 1 / seconds), fastest_spin);
}

static rp_rigid *add_body(rp_physics *physics, const rp_pawn *pawn, const rp_doll_start *start,
                          uint32_t index) {
    const rp_ragdoll_body *body = &pawn->ragdoll->model->bodies[index];
    const rp_rigid_pose *earlier = &start->earlier.bodies[index];
    const rp_rigid_pose *pose = &start->pose.bodies[index];
    rp_rigid_options options = {
        .shapes = &(rp_rigid_shape){.ends = {body->from, body->to}, .radius = body->radius},
        .shape_count = 1,
        .mass = rp_capsule_mass(body->from, body->to, rp_max(body->radius, least_girth),
                                pawn->weight * body->mass_share),
        .pose = *pose,
        .velocity =
            rp_vec3_add(start->velocity, velocity_between(body, earlier, pose, start->seconds)),
        .spin = spin_between(earlier, pose, start->seconds),
        .friction = friction,
        .gravity = rp_max(pawn->walker.gravity, FLT_MIN),
        .drag = drag,
        .spin_drag = spin_drag,
        .collision_class = RP_CLASS_LIMB,
        .ignored_classes = RP_CLASS_LIMB};
    return rp_rigid_add(physics, &options);
}

// A joint's frame has its x along the hinge, or along the body.
static bool add_joint(const rp_doll *doll, rp_physics *physics, float weight, uint32_t index) {
    const rp_ragdoll_body *body = &doll->model->bodies[index];
    const rp_ragdoll_joint *joint = &body->joint;
    rp_vec3 along = joint->is_hinge ? joint->axis : rp_vec3_subtract(body->to, body->from);
    rp_quat frame = rp_quat_between(RP_LEFT, along);
    rp_vec3 cone = {joint->twist, joint->swing, joint->swing};
    float share = rp_min(body->mass_share, doll->model->bodies[body->parent].mass_share);
    rp_joint_options options = {
        .parent = doll->bodies[body->parent],
        .child = doll->bodies[index],
        .in_parent = {.position = body->from,
                      .rotation = rp_quat_multiply(rp_quat_between(along, joint->axis), frame)},
        .in_child = {.position = body->from, .rotation = frame},
        .lowest = joint->is_hinge ? (rp_vec3){joint->least, 0, 0} : rp_vec3_scale(cone, -1),
        .highest = joint->is_hinge ? (rp_vec3){joint->most, 0, 0} : cone,
        .friction = joint_friction * weight * share};
    return rp_joint_add(physics, &options) != NULL;
}

bool rp_doll_build(rp_doll *doll, rp_physics *physics, const rp_pawn *pawn,
                   const rp_doll_start *start) {
    *doll = (rp_doll){.model = pawn->ragdoll->model};
    for (uint32_t index = 0; index < doll->model->body_count; index++) {
        doll->bodies[index] = add_body(physics, pawn, start, index);
        if (doll->bodies[index] == NULL ||
            (index > 0 && !add_joint(doll, physics, pawn->weight, index))) {
            rp_doll_remove(doll, physics);
            return false;
        }
    }
    return true;
}

void rp_doll_remove(rp_doll *doll, rp_physics *physics) {
    for (uint32_t index = 0; index < RP_MAX_RAGDOLL_BODIES && doll->bodies[index] != NULL;
         index++) {
        rp_rigid_remove(physics, doll->bodies[index]);
    }
    *doll = (rp_doll){0};
}

rp_vec3 rp_doll_hips(const rp_doll *doll) {
    rp_rigid_pose pose = rp_rigid_pose_of(doll->bodies[0]);
    return point_of(&pose, doll->model->bodies[0].from);
}

rp_vec3 rp_doll_velocity(const rp_doll *doll) {
    rp_vec3 mean = {0};
    for (uint32_t index = 0; index < doll->model->body_count; index++) {
        mean = rp_vec3_along(mean, rp_rigid_velocity(doll->bodies[index]),
                             doll->model->bodies[index].mass_share);
    }
    return mean;
}

float rp_doll_speed(const rp_doll *doll) {
    float mean = 0;
    for (uint32_t index = 0; index < doll->model->body_count; index++) {
        mean += rp_vec3_length(rp_rigid_velocity(doll->bodies[index])) *
                doll->model->bodies[index].mass_share;
    }
    return mean;
}

void rp_doll_push(rp_doll *doll, rp_vec3 velocity, uint32_t hit_body) {
    rp_vec3 place = rp_rigid_centre(doll->bodies[hit_body]);
    float nearness[RP_MAX_RAGDOLL_BODIES];
    float mean = 0;
    uint32_t count = doll->model->body_count;
    for (uint32_t index = 0; index < count; index++) {
        float distance = rp_vec3_distance(rp_rigid_centre(doll->bodies[index]), place);
        nearness[index] = 1 / (1 + distance / push_reach);
        mean += nearness[index] * doll->model->bodies[index].mass_share;
    }
    for (uint32_t index = 0; index < count; index++) {
        rp_rigid *body = doll->bodies[index];
        rp_rigid_set_velocity(
            body, rp_vec3_along(rp_rigid_velocity(body), velocity, nearness[index] / mean),
            rp_rigid_spin(body));
    }
}

void rp_doll_follow(rp_doll *doll, const rp_doll_pose *goal, float strength, float seconds) {
    float share = rp_min(strength * strength * seconds / steering_seconds, 1);
    for (uint32_t index = 0; index < doll->model->body_count; index++) {
        rp_rigid *body = doll->bodies[index];
        rp_rigid_pose pose = rp_rigid_pose_of(body);
        const rp_rigid_pose *wanted = &goal->bodies[index];
        rp_vec3 velocity =
            velocity_between(&doll->model->bodies[index], &pose, wanted, catching_seconds);
        rp_vec3 spin = spin_between(&pose, wanted, catching_seconds);
        rp_rigid_set_velocity(body, rp_vec3_blend(rp_rigid_velocity(body), velocity, share),
                              rp_vec3_blend(rp_rigid_spin(body), spin, share));
    }
}
