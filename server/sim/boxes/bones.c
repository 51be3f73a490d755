#include "sim/boxes/bones.h"

#include "anim/poser.h"
#include "character/animator.h"
#include "sim/boxes/history.h"

static float trace_ground(const void *surroundings, rp_vec3 from, rp_vec3 to, float radius) {
    return rp_surroundings_trace(surroundings, from, to, radius);
}

static rp_poser *poser_for(rp_world *world, const rp_rig *rig) {
    if (world->history->posers[rig->number] == NULL) {
        world->history->posers[rig->number] = rp_poser_create(&world->pool.arena, rig);
    }
    return world->history->posers[rig->number];
}

rp_vec3 rp_world_bone(rp_world *world, const rp_actor *actor, uint16_t bone) {
    const rp_body *body = rp_body_of(actor->state);
    rp_performer performer = rp_performer_of(&world->stage, (rp_actor *)actor);
    rp_playback playback = rp_performer_playback(&performer);
    double time = rp_performer_time(&performer);
    rp_stance stance = {.position = body->motion.position,
                        .aim_yaw = rp_angle_radians(body->steering.yaw),
                        .aim_pitch = rp_angle_radians(body->steering.pitch),
                        .ground = {&world->surroundings, trace_ground}};
    rp_stance_complete(&stance, &playback, time);
    rp_poser *poser = poser_for(world, performer.rig);
    rp_vec3 place = rp_poser_matrices(poser, &playback, time, &stance)[bone].origin;
    rp_quat facing = rp_quat_about((rp_vec3){0, 1, 0}, stance.facing);
    return rp_vec3_add(stance.position, rp_quat_rotate(facing, place));
}
