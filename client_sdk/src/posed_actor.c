// What is shown of one actor: the pure pose, what is left of corrections, and the nodes for show.
#include "combat/hit_box_figure.h"
#include "src/face.h"
#include "src/rotation.h"
#include "src/targets.h"

// Just under the promised 5 cm, for rounding.
static const float leeway_metres = 0.049F;

// Locks and springs do not outlast a longer move or a longer wait between two poses.
static const float teleport_metres = 3;
static const float longest_gap_seconds = 0.5F;

rp_control_memory *rp_posed_actor_memory(rp_posed_actor *posed) {
    const rp_troupe *troupe = posed->troupe;
    if (troupe->rig.control != NULL &&
        (posed->memory == NULL || posed->reloads != troupe->reloads)) {
        rp_arena_release(&posed->memory_arena);
        posed->memory =
            rp_control_memory_create(&posed->memory_arena, troupe->rig.control, &troupe->rig);
        posed->reloads = troupe->reloads;
    }
    return posed->memory;
}

void rp_posed_actor_forget_show(rp_posed_actor *posed) {
    posed->memory = NULL;
    posed->correction.seconds = 0;
}

static bool has_face(const rp_play *play, const rp_posed_actor *posed) {
    return rp_rig_face_of(play, posed) != NULL;
}

static void equip(rp_posed_actor *posed) {
    const rp_skeleton *skeleton = &posed->troupe->rig.model->skeleton;
    rp_arena *arena = &posed->arena;
    posed->pose = rp_pose_create(arena, skeleton);
    posed->origin = rp_pose_create(arena, skeleton);
    posed->goal = rp_pose_create(arena, skeleton);
    posed->matrices = RP_ARENA_NEW(arena, rp_matrix, skeleton->bone_count);
    posed->cache = rp_transition_cache_create(arena);
    posed->correction = rp_inertia_create(arena, skeleton);
}

static rp_pose_source moment_of(const rp_play *play, const rp_actor_info *info,
                                double ahead_seconds) {
    rp_pose_source moment = {.stance = {.position = rp_vec3_of(info->position),
                                        .aim_yaw = info->yaw,
                                        .aim_pitch = info->pitch,
                                        .way_to_mark = rp_shown_way_to_mark(play, info),
                                        .ground = {&play->surroundings, rp_trace_ground}}};
    rp_playback playback;
    rp_shown_playback(play, info->id, &playback, &moment.time);
    moment.timeline = *playback.timeline;
    if (ahead_seconds > 0) {
        double scale = rp_shown_other(play, info->id)->animation.clock.scale;
        moment.time += ahead_seconds * playback.tick_rate * scale / RP_NORMAL_SCALE;
    }
    rp_stance_complete(&moment.stance, &playback, moment.time);
    moment.is_turned = rp_shown_has_attitude(play, info);
    if (moment.is_turned) {
        rp_stance_orient(&moment.stance, rp_shown_rotation(info));
    }
    return moment;
}

// Another's steering is not sent, so the way that it goes stands in.
static rp_vec3 intent_of(const rp_play *play, const rp_actor_info *info) {
    const float full_tilt_speed = 4;
    if (info->is_own) {
        return rp_body_course(play->wire.game, play->prediction.actor.state);
    }
    rp_vec3 level = {info->velocity.x, 0, info->velocity.z};
    return rp_vec3_scale(level, 1 / rp_max(rp_vec3_length(level), full_tilt_speed));
}

static rp_show show_of(const rp_play *play, const rp_posed_actor *posed, const rp_actor_info *info,
                       const rp_pose_source *moment) {
    float elapsed = (float)(fmax(moment->time - posed->last.time, 0) / play->wire.tick_rate);
    rp_vec3 velocity = rp_vec3_of(info->velocity);
    rp_vec3 expected = rp_vec3_along(posed->last.stance.position, velocity, elapsed);
    return (rp_show){.elapsed_seconds = rp_min(elapsed, longest_gap_seconds),
                     .velocity = velocity,
                     .intent = intent_of(play, info),
                     .has_gaze = posed->has_gaze,
                     .gaze = posed->gaze,
                     .seed = info->id,
                     .seconds = moment->time / play->wire.tick_rate,
                     .leeway = leeway_metres,
                     .is_teleported =
                         elapsed > longest_gap_seconds ||
                         rp_vec3_distance(expected, moment->stance.position) > teleport_metres};
}

// The control rig takes the body for upright, so the world is tilted the other way for it.
static void untilt(rp_show *show, const rp_stance *stance, rp_quat rotation) {
    rp_quat back = rp_quat_multiply(rp_quat_about((rp_vec3){0, 1, 0}, stance->facing),
                                    rp_quat_inverse(rotation));
    rp_vec3 sight = rp_quat_rotate(back, rp_vec3_subtract(show->gaze, stance->position));
    show->gaze = rp_vec3_add(stance->position, sight);
    show->velocity = rp_quat_rotate(back, show->velocity);
}

static void present(const rp_play *play, rp_posed_actor *posed, const rp_pose_source *moment,
                    const rp_show *show, rp_pose *pose) {
    const rp_rig *rig = &posed->troupe->rig;
    rp_poser_pose(posed->bench->poser, &(rp_playback){rig, &moment->timeline, play->wire.tick_rate},
                  moment->time, &moment->stance, posed->cache, pose, posed->matrices);
    if (posed->correction_age_seconds < posed->correction.seconds) {
        rp_inertia_apply(&posed->correction, posed->correction_age_seconds, pose);
        rp_pose_to_model(pose, &rig->placement, posed->matrices);
    }
    if (has_face(play, posed)) {
        rp_face_note_hit_pose(posed);
    }
    if (rig->control != NULL) {
        rp_control_show(rig->control, rig, &moment->stance, show, rp_posed_actor_memory(posed),
                        pose, posed->matrices);
    }
}

void rp_posed_actor_interpolate(const rp_play *play, rp_posed_actor *posed,
                                const rp_actor_info *info) {
    double fraction = (play->now - posed->origin_at) / (posed->goal_at - posed->origin_at);
    rp_pose_blend(posed->pose, posed->origin, posed->goal, (float)fmin(fraction, 1), NULL);
    rp_pose_to_model(posed->pose, &posed->troupe->rig.placement, posed->matrices);
    rp_collapse_end_frame(play, posed, info, true);
}

static void pose_by_clips(const rp_play *play, rp_posed_actor *posed, const rp_actor_info *info,
                          double ahead_seconds, bool is_first) {
    bool is_ahead = ahead_seconds > 0;
    rp_pose_source moment = moment_of(play, info, ahead_seconds);
    rp_show show = show_of(play, posed, info, &moment);
    show.is_teleported |= is_first;
    if (has_face(play, posed) && !show.has_gaze) {
        show.has_gaze = rp_face_place_of(play, posed->face->causes.looks_at, 0, &show.gaze);
    }
    if (moment.is_turned) {
        untilt(&show, &moment.stance, rp_shown_rotation(info));
    }

    // Interpolation hides a correction by itself.
    double since = is_ahead ? posed->last.time : rp_posed_actor_correct(play, posed, &moment);
    posed->correction_age_seconds += (float)(fmax(moment.time - since, 0) / play->wire.tick_rate);
    present(play, posed, &moment, &show, is_ahead ? posed->goal : posed->pose);
    posed->last = moment;
}

// Where a ragdoll goes is not known ahead, so one that is posed seldom has limbs that are late.
void rp_posed_actor_pose(const rp_play *play, rp_posed_actor *posed, const rp_actor_info *info,
                         double ahead_seconds) {
    bool is_first = posed->pose == NULL;
    if (is_first) {
        equip(posed);
        posed->last = moment_of(play, info, 0);
    }
    if (has_face(play, posed)) {
        rp_face_begin(play, posed);
    }
    bool is_limp = rp_collapse_begin(play, posed, info, is_first);
    bool is_rising = rp_collapse_is_rising(posed);
    bool is_ahead = ahead_seconds > 0 && !is_first && !is_rising;
    bool has_new_pose = true;
    if (is_limp) {
        posed->last = moment_of(play, info, 0);
        posed->has_leapt = false;
        has_new_pose =
            rp_collapse_pose_limp(play, posed, info, is_ahead ? posed->goal : posed->pose);
        is_ahead &= has_new_pose;
    } else {
        pose_by_clips(play, posed, info, is_ahead ? ahead_seconds : 0, is_first);
    }
    if (is_rising) {
        rp_collapse_rise(play, posed, info);
    }
    if (has_face(play, posed)) {
        rp_face_finish(play, posed, info, is_ahead ? posed->goal : posed->pose,
                       !is_limp && !is_rising);
    }
    posed->is_ahead = is_ahead;
    posed->goal_at = play->now + (is_ahead ? ahead_seconds : 0);
    if (is_ahead) {
        rp_pose_copy(posed->origin, posed->pose);
        posed->origin_at = play->stagecraft->frame_at;
        rp_posed_actor_interpolate(play, posed, info);
    } else {
        rp_collapse_end_frame(play, posed, info, has_new_pose);
    }
}
