// Moves and aims a scenario's actors.
#include "base/quantize.h"
#include "scenario/run.h"
#include "sim/boxes/history.h"
#include "src/play.h"
#include "src/rotation.h"

void rp_run_steer(rp_run *run, uint16_t role, const rp_input *change) {
    rp_cast_member *member = &run->cast[role];
    rp_input *input = &member->steering;
    input->forward = isnan(change->forward) ? input->forward : change->forward;
    input->right = isnan(change->right) ? input->right : change->right;
    input->yaw = isnan(change->yaw) ? input->yaw : change->yaw;
    input->pitch = isnan(change->pitch) ? input->pitch : change->pitch;
    if (member->client != NULL) {
        rp_link_steer(member);
        return;
    }
    rp_body_of(rp_run_actor(run, role)->state)->steering =
        (rp_steering){.yaw = rp_angle_of(input->yaw),
                      .pitch = (int16_t)rp_angle_of(input->pitch),
                      .forward = (int8_t)rp_round(input->forward * RP_FULL_TILT),
                      .right = (int8_t)rp_round(input->right * RP_FULL_TILT)};
}

// As the server has it, or as a client shows it.
static rp_vec3 middle_of(const rp_run *run, const rp_client *client, const rp_actor *actor) {
    rp_actor_info shown;
    if (client == NULL || rp_client_actor(client, actor->id, &shown) != RP_OK) {
        return rp_body_middle(run->game, actor->state);
    }
    return rp_vec3_add(
        rp_vec3_of(shown.position),
        rp_quat_rotate(rp_shown_rotation(&shown), (rp_vec3){0, shown.height / 2, 0}));
}

static rp_vec3 eye_of(const rp_run *run, const rp_client *client, const rp_actor *actor) {
    rp_actor_info shown;
    return client != NULL && rp_client_actor(client, actor->id, &shown) == RP_OK
               ? rp_vec3_of(shown.aim_origin)
               : rp_body_aim_origin(run->game, actor->state);
}

static rp_vec3 mark_of(rp_run *run, const rp_plan_step *step) {
    const rp_client *client = run->cast[step->actor].client;
    if (step->other == RP_NONE) {
        return step->position;
    }
    if (step->subject == RP_NONE) {
        return middle_of(run, client, rp_run_actor(run, step->other));
    }
    rp_sight sight = {0};
    rp_animation_look(
        run, &(rp_plan_step){.actor = step->other, .other = client != NULL ? step->actor : RP_NONE},
        &(rp_check){.kind = RP_CHECK_BONE, .subject = step->subject, .rig = step->rig}, &sight);
    if (sight.obstacle != NULL) {
        rp_run_fail(run, step->place, "the bone to aim at: got %s", sight.obstacle);
    }
    return sight.position;
}

void rp_run_aim(rp_run *run, const rp_plan_step *step) {
    rp_cast_member *member = &run->cast[step->actor];
    const rp_actor *actor = rp_run_actor(run, step->actor);
    if (step->other != RP_NONE && rp_run_actor(run, step->other) == NULL) {
        rp_run_fail(run, step->place, "%s is gone", run->plan->roles[step->other].name);
        return;
    }
    rp_vec3 line = rp_vec3_subtract(mark_of(run, step), eye_of(run, member->client, actor));
    member->has_aimed = true;
    member->steering.target = rp_run_id(run, step->other);
    rp_run_steer(run, step->actor,
                 &(rp_input){.forward = NAN,
                             .right = NAN,
                             .yaw = rp_atan2(line.x, line.z),
                             .pitch = rp_atan2(line.y, sqrtf(line.x * line.x + line.z * line.z))});
}

void rp_run_place(rp_run *run, const rp_plan_step *step) {
    rp_actor *actor = rp_run_actor(run, step->actor);
    rp_body_of(actor->state)->motion = (rp_motion){.position = step->position};
    rp_history_restart(run->world, actor);
}

void rp_run_give_targets(rp_run *run) {
    for (uint32_t role = 0; role < run->plan->role_count; role++) {
        const rp_cast_member *member = &run->cast[role];
        const rp_actor *target = rp_stage_find(&run->world->stage, member->steering.target);
        const rp_actor *actor = member->has_aimed ? rp_run_actor(run, (uint16_t)role) : NULL;
        if (member->client == NULL && actor != NULL) {
            rp_controls *controls = &run->world->turns[rp_actor_slot(actor->id)].controls;
            controls->target = target != NULL ? target->id : 0;
            controls->target_spot = rp_spot_of(
                target != NULL ? rp_body_of(target->state)->motion.position : (rp_vec3){0});
        }
    }
}
