// Hides the jump in an actor's pose when its timeline changes under a moment that has been shown:
// after a rollback, or when a snapshot came too late.
#include "src/stagecraft.h"

static const float correction_seconds = 0.2F;

// No transition lasts as long, so a segment that was replaced before this no longer counts.
static const double relevant_seconds = 0.6;

static bool holds(const rp_timeline *timeline, const rp_segment *segment) {
    for (uint32_t index = 0; index < RP_TIMELINE_SEGMENTS; index++) {
        if (memcmp(&timeline->segments[index], segment, sizeof *segment) == 0) {
            return true;
        }
    }
    return false;
}

// Whether the first has a segment that bears on that time, and that the second lacks.
static bool has_more(const rp_timeline *first, const rp_timeline *second, double time,
                     uint32_t tick_rate) {
    for (uint32_t index = 0; index < RP_TIMELINE_SEGMENTS; index++) {
        const rp_segment *segment = &first->segments[index];
        if ((segment->flags & RP_SEGMENT_USED) == 0 || segment->start > time ||
            holds(second, segment)) {
            continue;
        }
        const rp_segment *oldest =
            rp_timeline_at(first, segment->layer, time - relevant_seconds * tick_rate);
        if (oldest == NULL || oldest->start <= segment->start) {
            return true;
        }
    }
    return false;
}

static bool has_past_changed(const rp_timeline *before, const rp_timeline *after, double time,
                             uint32_t tick_rate) {
    return memcmp(before, after, sizeof *before) != 0 &&
           (has_more(before, after, time, tick_rate) || has_more(after, before, time, tick_rate));
}

// A rig's placement only scales and turns about y, so this is the same in actor space.
static void turn_pose(rp_pose *pose, const rp_skeleton *skeleton, float yaw) {
    rp_quat turn = rp_quat_about((rp_vec3){0, 1, 0}, yaw);
    for (uint32_t bone = 0; bone < skeleton->bone_count; bone++) {
        if (skeleton->bones[bone].parent == RP_NO_BONE) {
            rp_transform transform = rp_pose_get(pose, bone);
            transform.translation = rp_quat_rotate(turn, transform.translation);
            transform.rotation = rp_quat_multiply(turn, transform.rotation);
            rp_pose_set(pose, bone, &transform);
        }
    }
}

// Returns the facing. The place and the aim are those last shown, so only the timeline counts.
static float sample(rp_posed_actor *posed, const rp_playback *playback, double time,
                    rp_pose *pose) {
    rp_stance stance = posed->last.stance;
    rp_stance_complete(&stance, playback, time);
    if (posed->last.is_turned) {
        stance.facing = posed->last.stance.facing;
        stance.footing = posed->last.stance.footing;
    }
    rp_poser_pose(posed->bench->poser, playback, time, &stance, posed->cache, pose,
                  posed->matrices);
    return stance.facing;
}

// A jump in facing is hidden within the pose, so rp_actor_info does not depend on posing.
static void start_correction(rp_posed_actor *posed, const rp_playback *before, double before_time,
                             const rp_playback *after, double after_time) {
    const rp_handover *handover = &posed->bench->handover;
    const rp_skeleton *skeleton = &before->rig->model->skeleton;
    double step_ticks = (double)RP_HANDOVER_STEP_SECONDS * before->tick_rate;
    float aim_yaw = posed->last.stance.aim_yaw;
    for (uint32_t step = 0; step < RP_HANDOVER_SAMPLES; step++) {
        float age = posed->correction_age_seconds - RP_HANDOVER_STEP_SECONDS * (float)step;
        float facing = sample(posed, before, before_time - step * step_ticks, handover->from[step]);
        rp_inertia_apply(&posed->correction, age, handover->from[step]);
        if (!posed->last.is_turned) {
            turn_pose(handover->from[step], skeleton,
                      facing - rp_playback_facing(after, after_time - step * step_ticks, aim_yaw));
        }
    }
    for (uint32_t step = 0; step < RP_HANDOVER_SAMPLES; step++) {
        sample(posed, after, after_time + step * step_ticks, handover->to[step]);
    }
    rp_inertia_start(&posed->correction, handover, correction_seconds);
    posed->correction_age_seconds = 0;
}

double rp_posed_actor_correct(const rp_play *play, rp_posed_actor *posed,
                              const rp_pose_source *moment) {
    const rp_pose_source *last = &posed->last;
    uint32_t tick_rate = play->wire.tick_rate;
    double time = posed->has_leapt ? moment->time : fmin(last->time, moment->time);
    double shown_time = posed->is_ahead ? time : last->time;
    posed->has_leapt = false;
    if (shown_time != time ||
        has_past_changed(&last->timeline, &moment->timeline, time, tick_rate)) {
        const rp_rig *rig = &posed->troupe->rig;
        start_correction(posed, &(rp_playback){rig, &last->timeline, tick_rate}, shown_time,
                         &(rp_playback){rig, &moment->timeline, tick_rate}, time);
    }
    return time;
}
