// Moves and aims a scenario's actors.
#include "base/quantize.h"
#include "scenario/run.h"
#include "sim/boxes/history.h"
#include "src/play.h"

void rp_run_steer(rp_cast_member *member, const rp_input *change) {
    rp_input *input = &member->steering;
    input->forward = isnan(change->forward) ? input->forward : change->forward;
    input->right = isnan(change->right) ? input->right : change->right;
    input->yaw = isnan(change->yaw) ? input->yaw : change->yaw;
    input->pitch = isnan(change->pitch) ? input->pitch : change->pitch;
    if (member->client != NULL) {
        rp_link_steer(member);
        return;
    }
    rp_body_of(member->actor->state)->steering =
        (rp_steering){.yaw = rp_angle_of(input->yaw),
                      .pitch = (int16_t)rp_angle_of(input->pitch),
                      .forward = (int8_t)rp_round(input->forward * RP_FULL_TILT),
                      .right = (int8_t)rp_round(input->right * RP_FULL_TILT)};
}

// A body's middle, as the server has it or as a client shows it.
static rp_vec3 middle_of(const rp_run *run, const rp_client *client, const rp_actor *actor) {
    rp_vec3 middle = rp_body_of(actor->state)->motion.position;
    rp_actor_info shown;
    if (client != NULL && rp_client_actor(client, actor->id, &shown) == RP_OK) {
        middle = rp_vec3_of(shown.position);
    }
    middle.y += rp_pawn_of(run->game, actor->state)->walker.height / 2;
    return middle;
}

static rp_vec3 mark_of(rp_run *run, const rp_plan_step *step) {
    const rp_client *client = run->cast[step->actor].client;
    if (step->other == RP_NONE) {
        return step->position;
    }
    if (step->subject == RP_NONE) {
        return middle_of(run, client, run->cast[step->other].actor);
    }
    rp_sight sight = {0};
    rp_animation_look(
        run, &(rp_plan_step){.actor = step->other, .other = client != NULL ? step->actor : RP_NONE},
        &(rp_check){.kind = RP_CHECK_BONE, .subject = step->subject}, &sight);
    return sight.position;
}

void rp_run_aim(rp_run *run, const rp_plan_step *step) {
    rp_cast_member *member = &run->cast[step->actor];
    const rp_pawn *pawn = rp_pawn_of(run->game, member->actor->state);
    rp_vec3 eye = middle_of(run, member->client, member->actor);
    eye.y += pawn->aim_height - pawn->walker.height / 2;
    rp_vec3 line = rp_vec3_subtract(mark_of(run, step), eye);
    member->has_aimed = true;
    member->steering.target = step->other != RP_NONE ? run->cast[step->other].actor->id : 0;
    rp_run_steer(member,
                 &(rp_input){.forward = NAN,
                             .right = NAN,
                             .yaw = rp_atan2(line.x, line.z),
                             .pitch = rp_atan2(line.y, sqrtf(line.x * line.x + line.z * line.z))});
}

void rp_run_place(rp_run *run, const rp_plan_step *step) {
    rp_actor *actor = run->cast[step->actor].actor;
    rp_body_of(actor->state)->motion = (rp_motion){.position = step->position};
    rp_history_restart(run->world, actor);
}

void rp_run_give_targets(rp_run *run) {
    for (uint32_t role = 0; role < run->plan->role_count; role++) {
        const rp_cast_member *member = &run->cast[role];
        const rp_actor *target = rp_stage_find(&run->world->stage, member->steering.target);
        rp_controls *controls = &run->world->turns[rp_actor_slot(member->actor->id)].controls;
        if (member->client == NULL && member->has_aimed) {
            controls->target = target != NULL ? target->id : 0;
            controls->target_spot = rp_spot_of(
                target != NULL ? rp_body_of(target->state)->motion.position : (rp_vec3){0});
        }
    }
}
