#include "combat/hit_box_figure.h"

#include "character/attitude.h"
#include "character/patch.h"

static const rp_vec3 up = {0, 1, 0};

rp_vec3 rp_fallen_feet(const rp_rig *rig, rp_vec3 hips, rp_quat rotation) {
    return rp_vec3_subtract(hips, rp_quat_rotate(rotation, rig->resting_hips));
}

rp_matrix rp_figure_space(const rp_figure *figure) {
    if (figure->has_attitude) {
        return rp_matrix_of(&(rp_transform){figure->position, figure->attitude, {1, 1, 1}});
    }
    float facing = figure->playback.rig != NULL
                       ? rp_playback_facing(&figure->playback, figure->time, figure->aim_yaw)
                       : figure->aim_yaw;
    float sine = rp_sin(facing);
    float cosine = rp_cos(facing);
    return (rp_matrix){{cosine, 0, -sine}, up, {sine, 0, cosine}, figure->position};
}

float rp_trace_ground(const void *surroundings, rp_vec3 from, rp_vec3 to, float radius) {
    return rp_surroundings_trace(surroundings, from, to, radius);
}

static const rp_matrix *pose_at_ease(const rp_figure *figure, rp_poser *poser,
                                     const rp_surroundings *surroundings) {
    const rp_rig *rig = figure->playback.rig;
    rp_timeline timeline = {{{.clip = rig->packs[rig->pack_count - 1].clips[RP_STATE_IDLE],
                              .state = RP_STATE_IDLE,
                              .flags = RP_SEGMENT_USED}}};
    rp_stance stance = {.ground = {surroundings, rp_trace_ground}};
    return rp_poser_matrices(poser, &(rp_playback){rig, &timeline, figure->playback.tick_rate}, 0,
                             &stance);
}

const rp_matrix *rp_figure_pose(const rp_figure *figure, rp_poser *poser,
                                const rp_surroundings *surroundings) {
    if (figure->is_fallen) {
        return pose_at_ease(figure, poser, surroundings);
    }
    rp_patch patch = rp_patch_around(surroundings, figure->position);
    rp_stance stance = {.position = figure->position,
                        .aim_yaw = figure->aim_yaw,
                        .aim_pitch = figure->aim_pitch,
                        .way_to_mark = figure->way_to_mark,
                        .ground = {&patch, rp_patch_trace}};
    rp_stance_complete(&stance, &figure->playback, figure->time);
    if (figure->has_attitude) {
        rp_stance_orient(&stance, figure->attitude);
    }
    return rp_poser_matrices(poser, &figure->playback, figure->time, &stance);
}

// Square axes of length 1, with z as near to `forward` as `upward` allows.
static rp_matrix frame_about(rp_vec3 upward, rp_vec3 forward, rp_vec3 origin) {
    rp_vec3 y = rp_vec3_normalize(upward);
    rp_vec3 x = rp_vec3_normalize(rp_vec3_cross(y, forward));
    if (rp_vec3_dot(x, x) == 0) {
        return (rp_matrix){{1, 0, 0}, up, {0, 0, 1}, origin};
    }
    return (rp_matrix){x, y, rp_vec3_cross(x, y), origin};
}

// Boxes are measured in metres, whatever the scale of the model or of the bone.
static rp_matrix bone_frame(const rp_matrix *space, const rp_matrix *bone) {
    rp_matrix placed = rp_matrix_multiply(space, bone);
    return frame_about(placed.y, placed.z, placed.origin);
}

// A turret turns about its hull's upward axis, and a barrel then tips to the aim.
static rp_matrix aiming_frame(const rp_hit_box *box, const rp_figure *figure,
                              const rp_matrix *space) {
    // Straight up or down, an aim would have no yaw left.
    const float steepest = 0.4999F * RP_PI;
    rp_vec3 aim = rp_vec3_facing(figure->aim_yaw, rp_clamp(figure->aim_pitch, -steepest, steepest));
    rp_matrix frame = frame_about(space->y, aim, rp_matrix_point(space, box->pivot));
    if (box->mount == RP_MOUNT_AIM) {
        frame = frame_about(rp_vec3_cross(aim, frame.x), aim, frame.origin);
    }
    frame.origin = rp_matrix_point(&frame, rp_vec3_scale(box->pivot, -1));
    return frame;
}

static rp_matrix mount_of(const rp_hit_box *box, const rp_figure *figure, const rp_matrix *space,
                          const rp_matrix *bones) {
    if (box->mount == RP_MOUNT_BONE) {
        return bone_frame(space, &bones[box->bone]);
    }
    return box->mount == RP_MOUNT_BODY ? *space : aiming_frame(box, figure, space);
}

void rp_hit_boxes_place(const rp_hit_boxes *boxes, const rp_figure *figure, const rp_matrix *bones,
                        rp_placed_box *placed) {
    rp_matrix space = rp_figure_space(figure);
    for (uint32_t index = 0; index < boxes->count; index++) {
        const rp_hit_box *box = &boxes->items[index];
        rp_matrix mount = mount_of(box, figure, &space, bones);
        placed[index].frame = rp_matrix_multiply(&mount, &box->frame);
        if (box->end_bone != box->bone) {
            mount = bone_frame(&space, &bones[box->end_bone]);
        }
        placed[index].end = rp_matrix_point(&mount, box->end);
    }
}
