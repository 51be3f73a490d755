#include "sim/boxes/bones.h"

#include "sim/boxes/history.h"

// A rig's poser, and whom it posed last.
typedef struct rp_sitting {
    rp_poser *poser;
    rp_figure figure;
    rp_timeline timeline;
    const rp_matrix *bones; // NULL at first
} rp_sitting;

static rp_sitting *sitting_for(rp_world *world, const rp_rig *rig) {
    rp_sitting **sitting = &world->history->posers[rig->number];
    if (*sitting == NULL) {
        *sitting = RP_ARENA_NEW(&world->pool.arena, rp_sitting, 1);
        (*sitting)->poser = rp_poser_create(&world->pool.arena, rig);
    }
    return *sitting;
}

static bool is_same_attitude(rp_quat first, rp_quat second) {
    return first.x == second.x && first.y == second.y && first.z == second.z && first.w == second.w;
}

static bool has_just_posed(const rp_sitting *sitting, const rp_figure *figure) {
    const rp_figure *last = &sitting->figure;
    return sitting->bones != NULL && last->time == figure->time &&
           last->position.x == figure->position.x && last->position.y == figure->position.y &&
           last->position.z == figure->position.z && last->aim_yaw == figure->aim_yaw &&
           last->aim_pitch == figure->aim_pitch && last->is_fallen == figure->is_fallen &&
           rp_vec3_distance(last->way_to_mark, figure->way_to_mark) == 0 &&
           is_same_attitude(last->attitude, figure->attitude) &&
           memcmp(&sitting->timeline, figure->playback.timeline, sizeof(rp_timeline)) == 0;
}

const rp_matrix *rp_world_pose(rp_world *world, const rp_figure *figure) {
    rp_sitting *sitting = sitting_for(world, figure->playback.rig);
    if (!has_just_posed(sitting, figure)) {
        sitting->figure = *figure;
        sitting->timeline = *figure->playback.timeline;
        sitting->bones = rp_figure_pose(figure, sitting->poser, &world->surroundings);
        world->history->pose_count++;
    }
    return sitting->bones;
}

rp_matrix rp_world_bone_matrix(rp_world *world, const rp_actor *actor, uint16_t bone,
                               float fraction) {
    rp_figure figure = rp_passing_figure(world, actor, fraction);
    rp_matrix space = rp_figure_space(&figure);
    if (bone == RP_NO_BONE || figure.playback.rig == NULL) {
        return space;
    }
    return rp_matrix_multiply(&space, &rp_world_pose(world, &figure)[bone]);
}

rp_vec3 rp_world_bone(rp_world *world, const rp_actor *actor, uint16_t bone) {
    return rp_world_bone_matrix(world, actor, bone, 1).origin;
}
