// An actor's animation states and bones, as the server has them or as a client shows them.
#include "character/animator.h"
#include "scenario/run.h"
#include "sim/boxes/bones.h"
#include "src/client.h"
#include "src/rotation.h"

static void look_at_state(const rp_playback *playback, double time, const rp_check *check,
                          rp_sight *sight) {
    const rp_segment *segment = rp_timeline_at(playback->timeline, check->subject, time);
    sight->number = segment != NULL ? segment->state : RP_STATE_REST;
}

static void look_at_shown_bone(rp_run *run, rp_client *client, rp_actor_id actor, uint16_t bone,
                               rp_sight *sight) {
    rp_actor_info info;
    rp_client_actor(client, actor, &info);
    rp_client_pose(client,
                   &(rp_posing_options){.size = sizeof(rp_posing_options), .camera = info.position},
                   NULL);
    rp_matrix4 *matrices = RP_ARENA_NEW(&run->arena, rp_matrix4, bone + 1U);
    rp_client_model_pose(client, actor, matrices, bone + 1U);
    const float *origin = &matrices[bone].values[12];
    rp_quat facing = rp_shown_rotation(&info);
    sight->position =
        rp_vec3_add(rp_vec3_of(info.position),
                    rp_quat_rotate(facing, (rp_vec3){origin[0], origin[1], origin[2]}));
}

void rp_animation_look(rp_run *run, const rp_plan_step *step, const rp_check *check,
                       rp_sight *sight) {
    rp_actor *actor = rp_run_actor(run, step->actor);
    rp_client *client = step->other != RP_NONE ? run->cast[step->other].client : NULL;
    rp_performer performer = rp_performer_of(&run->world->stage, actor);
    if (performer.rig != check->rig) {
        sight->obstacle = "nothing: its body has another rig now";
        return;
    }
    rp_playback playback = rp_performer_playback(&performer);
    double time = rp_performer_time(&performer);
    if (client != NULL &&
        !rp_shown_playback(rp_inner_client_of(client)->play, actor->id, &playback, &time)) {
        sight->obstacle = RP_OUT_OF_VIEW;
    } else if (check->kind == RP_CHECK_STATE) {
        look_at_state(&playback, time, check, sight);
    } else if (client != NULL) {
        look_at_shown_bone(run, client, actor->id, check->subject, sight);
    } else {
        sight->position = rp_world_bone(run->world, actor, check->subject);
    }
}
