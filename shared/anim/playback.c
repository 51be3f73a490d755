// What a timeline plays at a moment: the clips, the way that the body faces, and the switches.
#include "anim/timeline.h"

static const float max_cycles_in_second = 4;
static const float same_direction = 0.02F;

// Clips further apart than this would cancel each other's strides.
static const float widest_blend = 0.76F * RP_PI;

static float radians_of(uint32_t steps, uint32_t steps_in_turn) {
    return (float)steps * (2 * RP_PI / (float)steps_in_turn);
}

// Adds the one or two clips of a direction between which the speed lies.
static uint32_t add_speeds(const rp_rig *rig, rp_ids gait, float direction, float speed,
                           float weight, rp_weighted_clip *clips) {
    const rp_clip *slower = NULL;
    const rp_clip *faster = NULL;
    for (uint32_t index = 0; index < gait.count; index++) {
        const rp_clip *clip = &rig->clips[gait.items[index]];
        if (fabsf(rp_wrap_angle(clip->direction - direction)) > same_direction) {
            continue;
        }
        if (clip->speed <= speed) {
            slower = slower == NULL || clip->speed > slower->speed ? clip : slower;
        } else {
            faster = faster == NULL || clip->speed < faster->speed ? clip : faster;
        }
    }
    if (slower == NULL || faster == NULL) {
        clips[0] = (rp_weighted_clip){slower != NULL ? slower : faster, 0, weight};
        return clips[0].clip != NULL;
    }
    float share = (speed - slower->speed) / (faster->speed - slower->speed);
    clips[0] = (rp_weighted_clip){slower, 0, weight * (1 - share)};
    clips[1] = (rp_weighted_clip){faster, 0, weight * share};
    return share > 0 ? 2 : 1;
}

static float speed_of(const rp_segment *segment) {
    return (float)segment->rate / RP_SPEED_STEPS_IN_METRE;
}

static uint32_t blend_gait(const rp_rig *rig, const rp_segment *segment, rp_weighted_clip *clips) {
    rp_ids gait = rig->packs[segment->clip].gait;
    float direction = radians_of(segment->heading, RP_GAIT_DIRECTIONS);
    float to_left = 2 * RP_PI;
    float to_right = 2 * RP_PI;
    for (uint32_t index = 0; index < gait.count; index++) {
        float angle = rp_wrap_angle(rig->clips[gait.items[index]].direction - direction);
        to_left = rp_min(to_left, angle >= 0 ? angle : angle + 2 * RP_PI);
        to_right = rp_min(to_right, angle < 0 ? -angle : 2 * RP_PI - angle);
    }
    if (rp_min(to_left, to_right) <= same_direction || to_left + to_right > widest_blend) {
        float nearest = to_left <= to_right ? direction + to_left : direction - to_right;
        return add_speeds(rig, gait, nearest, speed_of(segment), 1, clips);
    }
    float left_share = to_right / (to_left + to_right);
    uint32_t count =
        add_speeds(rig, gait, direction + to_left, speed_of(segment), left_share, clips);
    return count + add_speeds(rig, gait, direction - to_right, speed_of(segment), 1 - left_share,
                              clips + count);
}

// A cycle covers the blend of the clips' strides, so the feet keep pace with the ground.
static float cadence_of(const rp_segment *segment, const rp_weighted_clip *clips, uint32_t count) {
    rp_vec3 stride = {0};
    for (uint32_t index = 0; index < count; index++) {
        stride = rp_vec3_along(stride, clips[index].clip->stride, clips[index].weight);
    }
    return rp_min(speed_of(segment) / rp_max(rp_vec3_length(stride), 0.01F), max_cycles_in_second);
}

static float pace_at(const rp_playback *playback, float cycles_in_second) {
    return cycles_in_second * RP_WHOLE_CLIP / (float)playback->tick_rate;
}

static double position_at(const rp_segment *segment, float pace, double time) {
    return segment->entry + (time - segment->start) * pace;
}

float rp_segment_pace(const rp_playback *playback, const rp_segment *segment) {
    float cycles_in_second = 0;
    if (segment->state == RP_STATE_MOVE) {
        rp_weighted_clip clips[RP_MAX_SEGMENT_CLIPS];
        cycles_in_second = cadence_of(segment, clips, blend_gait(playback->rig, segment, clips));
    } else if (segment->clip != RP_NONE) {
        cycles_in_second =
            (float)segment->rate / RP_NORMAL_RATE / playback->rig->clips[segment->clip].seconds;
    }
    return pace_at(playback, cycles_in_second);
}

double rp_segment_position(const rp_playback *playback, const rp_segment *segment, double time) {
    return position_at(segment, rp_segment_pace(playback, segment), time);
}

// A section that has a next one runs on for the rest of its last tick, so that it does not halt.
static double shown_position(const rp_playback *playback, const rp_segment *segment, double time) {
    const rp_clip_section *section = rp_segment_section(playback->rig, segment);
    double position = rp_segment_position(playback, segment, time);
    bool has_ended = section != NULL && section->next == RP_NONE && position > section->to;
    return has_ended ? section->to : position;
}

static float seconds_at(const rp_clip *clip, double position) {
    double share = position / RP_WHOLE_CLIP;
    return rp_clamp((float)(clip->loops ? share - floor(share) : share), 0, 1) * clip->seconds;
}

uint32_t rp_segment_clips(const rp_playback *playback, const rp_segment *segment, double time,
                          rp_weighted_clip *clips) {
    if (segment->clip == RP_NONE) {
        return 0;
    }
    if (segment->state != RP_STATE_MOVE) {
        double position = shown_position(playback, segment, time);
        const rp_clip *clip = &playback->rig->clips[segment->clip];
        clips[0] = (rp_weighted_clip){clip, seconds_at(clip, position), 1};
        return 1;
    }
    uint32_t count = blend_gait(playback->rig, segment, clips);
    double position =
        position_at(segment, pace_at(playback, cadence_of(segment, clips, count)), time);
    for (uint32_t index = 0; index < count; index++) {
        clips[index].seconds = seconds_at(clips[index].clip, position + clips[index].clip->phase);
    }
    return count;
}

float rp_segment_facing(const rp_playback *playback, const rp_segment *segment, double time,
                        float aim_yaw) {
    if ((segment->flags & RP_SEGMENT_PLANTED) == 0 || segment->state == RP_STATE_MOVE) {
        return aim_yaw;
    }
    const rp_clip *clip = rp_segment_clip(playback->rig, segment);
    float turned = rp_clip_root(clip, shown_position(playback, segment, time)).yaw -
                   rp_clip_root(clip, segment->entry).yaw;
    float whole_turn = fabsf(rp_clip_root(clip, RP_WHOLE_CLIP).yaw);
    if (segment->state == RP_STATE_TURN && whole_turn > 0) {
        turned *= radians_of(segment->detail, 256) / whole_turn;
    }
    return radians_of(segment->heading, 256) + turned;
}

// How much of what came before a segment is left: from 1 down to 0, with the least jerk.
static float remainder_of(const rp_playback *playback, const rp_segment *segment, double time) {
    float ticks = rp_segment_blend_seconds(playback->rig, segment) * (float)playback->tick_rate;
    float passed = (float)(time - segment->start);
    if ((segment->flags & RP_SEGMENT_USED) == 0 || passed < 0 || passed >= ticks) {
        return 0;
    }
    float share = passed / ticks;
    return 1 - share * share * share * (10 + share * (6 * share - 15));
}

// Near half a turn the shorter way round could change midway, so the segment says which to take.
static float swing_into(const rp_playback *playback, const rp_segment *before,
                        const rp_segment *segment, double time, float aim_yaw) {
    bool is_from_left = (segment->flags & RP_SEGMENT_FROM_LEFT) != 0;
    bool is_from_right = (segment->flags & RP_SEGMENT_FROM_RIGHT) != 0;
    float likely = (float)(is_from_left - is_from_right) * 0.75F * RP_PI;
    return likely + rp_wrap_angle(rp_segment_facing(playback, before, time, aim_yaw) -
                                  rp_segment_facing(playback, segment, time, aim_yaw) - likely);
}

float rp_playback_facing(const rp_playback *playback, double time, float aim_yaw) {
    const rp_timeline *timeline = playback->timeline;
    const rp_segment *segment = rp_timeline_at(timeline, 0, time);
    if (segment == NULL) {
        return aim_yaw;
    }
    float facing = rp_segment_facing(playback, segment, time, aim_yaw);
    double oldest = time - RP_MAX_BLEND_SECONDS * playback->tick_rate;
    for (const rp_segment *before;
         segment->start > oldest && (before = rp_timeline_before(timeline, segment)) != NULL;
         segment = before) {
        float remainder = remainder_of(playback, segment, time);
        if (remainder > 0) {
            facing += remainder * swing_into(playback, before, segment, time, aim_yaw);
        }
    }
    return rp_wrap_angle(facing);
}

void rp_playback_switches(const rp_playback *playback, double time, float *weights) {
    const rp_segment *segment = rp_timeline_at(playback->timeline, RP_SWITCH_LAYER, time);
    for (uint32_t bit = 0; bit < RP_MAX_SWITCHES; bit++) {
        weights[bit] = segment != NULL ? (float)(segment->detail >> bit & 1) : 0;
    }
    for (const rp_segment *before; segment != NULL; segment = before) {
        before = rp_timeline_before(playback->timeline, segment);
        int changes_from = before != NULL ? before->detail : 0;
        float remainder = remainder_of(playback, segment, time);
        for (uint32_t bit = 0; bit < RP_MAX_SWITCHES; bit++) {
            weights[bit] +=
                remainder * (float)((changes_from >> bit & 1) - (segment->detail >> bit & 1));
        }
    }
}
