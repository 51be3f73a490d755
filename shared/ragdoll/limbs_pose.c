// Makes the parts of a limp body, and goes between them and a pose's bones.
#include "ragdoll/limbs_parts.h"

enum { MOST_SPHERES = 8 };

// In radii: an edge cannot go far between two spheres.
static const float sphere_spacing = 1.5F;

// The pass converges slowly where a light part holds a heavy one.
static const float least_mass = 0.02F;

// Nothing that an animation does by design is faster.
static const float most_speed = 12;
static const float most_spin = 25;

// The hips turn about the point that is driven.
static rp_vec3 centre_of(const rp_ragdoll_model *model, uint32_t index) {
    const rp_ragdoll_body *body = &model->bodies[index];
    return index == 0 ? body->from : rp_vec3_blend(body->from, body->to, 0.5F);
}

static rp_limp_part part_of(const rp_ragdoll_model *model, uint32_t index) {
    const rp_ragdoll_body *body = &model->bodies[index];
    rp_vec3 centre = centre_of(model, index);
    float length = rp_vec3_distance(body->from, body->to);
    float mass = rp_max(body->mass_share, least_mass);
    float inertia = mass * (length * length / 6 + body->radius * body->radius);
    uint32_t gaps = (uint32_t)(length / (sphere_spacing * body->radius)) + 1;
    return (rp_limp_part){.rigid = {centre, RP_NO_ROTATION, 1 / mass, 1 / inertia},
                          .parent = body->parent,
                          .from = rp_vec3_subtract(body->from, centre),
                          .to = rp_vec3_subtract(body->to, centre),
                          .radius = body->radius,
                          .reach = rp_vec3_distance(centre, body->to) + body->radius,
                          .sphere_count = rp_min_u32(gaps + 1, MOST_SPHERES),
                          .range = rp_joint_range_of(body)};
}

static void weigh(rp_limp_body *limp) {
    for (uint32_t index = 0; index < limp->part_count; index++) {
        const rp_limp_part *part = &limp->parts[index];
        rp_vec3 point = part->rigid.place;
        float reach = part->reach;
        for (uint32_t above = index; above != RP_NONE; above = limp->parts[above].parent) {
            rp_vec3 joint = limp->model->bodies[above].from;
            float distance = rp_vec3_distance(joint, part->rigid.place);
            limp->parts[above].load +=
                distance * distance / part->rigid.give + 1 / part->rigid.turn_give;
            reach += rp_vec3_distance(point, joint);
            point = joint;
        }
        limp->reach = rp_max(limp->reach, reach);
    }
    limp->parts[0].rigid.give = 0;
    limp->parts[0].rigid.turn_give = 1 / limp->parts[0].load;
}

rp_limp_body *rp_limp_create(rp_arena *arena, const rp_rig *rig) {
    rp_limp_body *limp = RP_ARENA_NEW(arena, rp_limp_body, 1);
    limp->model = rig->ragdoll;
    limp->part_count = rig->ragdoll->body_count;
    for (uint32_t index = 0; index < limp->part_count; index++) {
        limp->parts[index] = part_of(limp->model, index);
    }
    weigh(limp);
    rp_limp_find_hands(limp, rig);
    rp_limp_find_pairs(limp);
    return limp;
}

// In actor space.
static rp_placing placing_in(const rp_limp_body *limp, uint32_t index, const rp_matrix *bones) {
    const rp_ragdoll_body *body = &limp->model->bodies[index];
    rp_quat rotation = rp_ragdoll_body_rotation(body, &bones[body->bone]);
    rp_vec3 arm = rp_quat_rotate(rotation, limp->parts[index].from);
    return (rp_placing){rp_vec3_subtract(bones[body->bone].origin, arm), rotation};
}

void rp_limp_take_pose(rp_limp_body *limp, const rp_matrix *bones, rp_placing actor) {
    rp_vec3 hips = placing_in(limp, 0, bones).place;
    for (uint32_t index = 0; index < limp->part_count; index++) {
        rp_limp_part *part = &limp->parts[index];
        rp_placing own = placing_in(limp, index, bones);
        part->rigid.place = rp_quat_rotate(actor.rotation, rp_vec3_subtract(own.place, hips));
        part->rigid.rotation = rp_quat_multiply(actor.rotation, own.rotation);
        part->velocity = (rp_vec3){0};
        part->spin = (rp_vec3){0};
        if (index > 0) {
            const rp_solver_body *parent = &limp->parts[part->parent].rigid;
            rp_vec3 arm = rp_vec3_subtract(rp_part_point(part, part->from), parent->place);
            part->socket = rp_quat_rotate(rp_quat_inverse(parent->rotation), arm);
            part->slack = rp_vec3_length(rp_joint_excess(limp, part));
        }
    }
    limp->origin = rp_vec3_add(actor.place, rp_quat_rotate(actor.rotation, hips));
    limp->hips = (rp_placing){limp->origin, limp->parts[0].rigid.rotation};
    limp->stepped_turn = limp->hips.rotation;
    limp->hips_velocity = (rp_vec3){0};
    limp->owed_seconds = 0;
    limp->alertness = 0;
    limp->still_seconds = 0;
    limp->is_resting = false;
}

void rp_limp_take_motion(rp_limp_body *limp, const rp_matrix *earlier, const rp_matrix *later,
                         float seconds, rp_quat actor_rotation, rp_vec3 velocity) {
    for (uint32_t index = 0; index < limp->part_count; index++) {
        rp_placing from = placing_in(limp, index, earlier);
        rp_placing to = placing_in(limp, index, later);
        rp_vec3 own = rp_vec3_scale(rp_vec3_subtract(to.place, from.place), 1 / seconds);
        rp_vec3 turn = rp_small_turn(rp_quat_multiply(to.rotation, rp_quat_inverse(from.rotation)));
        own = rp_vec3_at_most(own, most_speed);
        turn = rp_vec3_at_most(rp_vec3_scale(turn, 1 / seconds), most_spin);
        limp->parts[index].velocity = rp_vec3_add(velocity, rp_quat_rotate(actor_rotation, own));
        limp->parts[index].spin = rp_quat_rotate(actor_rotation, turn);
    }
    limp->hips_velocity = limp->parts[0].velocity;
}

// It coasts through the time that is owed, so that frames need not fall on steps.
static rp_quat shown_rotation(const rp_limp_body *limp, uint32_t index) {
    rp_solver_body rigid = limp->parts[index].rigid;
    rp_solver_body_turn(&rigid, rp_vec3_scale(limp->parts[index].spin, limp->owed_seconds));
    return rigid.rotation;
}

rp_placing rp_limp_hips(const rp_limp_body *limp) {
    return (rp_placing){rp_vec3_add(limp->hips.place, rp_limp_strain(limp)),
                        shown_rotation(limp, 0)};
}

void rp_limp_turn_bones(const rp_limp_body *limp, rp_puppet *puppet, rp_quat actor_rotation) {
    for (uint32_t index = 0; index < limp->part_count; index++) {
        const rp_ragdoll_body *body = &limp->model->bodies[index];
        rp_quat own = rp_ragdoll_body_rotation(body, rp_puppet_matrix(puppet, body->bone));
        rp_quat wanted =
            rp_quat_multiply(rp_quat_inverse(actor_rotation), shown_rotation(limp, index));
        rp_puppet_turn(puppet, body->bone, rp_quat_multiply(wanted, rp_quat_inverse(own)));
    }
}
