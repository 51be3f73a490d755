// Tells a wearer what its actor has done since it was last posed.
#include "combat/hit_box_figure.h"
#include "src/rotation.h"
#include "src/secondary.h"

static const float teleport_metres = 3;

// Another's places come in steps of 2 cm, which this smooths out of its velocity. A place that
// would add more than that speed to it is taken for a teleport.
static const float smoothing_seconds = 0.15F;
static const float greatest_spurt = 30;

// How far above and below the feet the ground is looked for.
static const float ground_above_metres = 0.3F;
static const float ground_below_metres = 1.5F;

// Notifies are read from the timeline and not from events, so that neither a correction nor a late
// first sight can leave a strength behind.
static void tell_notifies(const rp_playback *playback, double time, rp_swing *swing) {
    for (uint32_t layer = 0; layer < playback->rig->layer_count; layer++) {
        const rp_segment *segment = rp_timeline_at(playback->timeline, layer, time);
        const rp_clip *clip = segment != NULL ? rp_segment_clip(playback->rig, segment) : NULL;
        if (clip == NULL || clip->notify_count == 0) {
            continue;
        }
        int64_t end = rp_segment_end(playback->rig, segment);
        int64_t until = rp_segment_reached(segment, rp_segment_pace(playback, segment), time);
        until = until < end ? until : end - 1;
        rp_notify_walk walk =
            rp_notify_walk_of(playback->rig, segment, until - RP_WHOLE_CLIP, until);
        for (const rp_notify_mark *notify; (notify = rp_notify_walk_next(&walk)) != NULL;) {
            rp_swing_notify(swing, notify->tag);
        }
    }
}

static float ground_of(const rp_play *play, const rp_due_actor *due) {
    if (due->info.is_grounded) {
        return 0;
    }
    rp_vec3 from = rp_vec3_of(due->info.position);
    rp_vec3 to = from;
    from.y += ground_above_metres;
    to.y -= ground_below_metres;
    float part = rp_trace_ground(&play->surroundings, from, to, 0);
    return ground_above_metres - part * (ground_above_metres + ground_below_metres);
}

// On its own clock. Of another's actor, `info` has it by the session's, and with any teleport.
static rp_vec3 velocity_of(rp_posed_actor *posed, const rp_actor_info *info, float seconds) {
    rp_follower *velocity = &posed->worn_velocity;
    if (info->is_own || isinf(posed->worn_time)) {
        velocity->value = rp_vec3_of(info->velocity);
    } else if (seconds > 0) {
        rp_vec3 travel = rp_vec3_subtract(rp_vec3_of(info->position), posed->worn_place);
        if (rp_vec3_length(travel) < (rp_vec3_length(velocity->value) + greatest_spurt) * seconds) {
            rp_follow(velocity, rp_vec3_scale(travel, 1 / seconds), smoothing_seconds, seconds);
        }
    }
    return velocity->value;
}

// One that is posed ahead has its cloth late instead, and moves through that until the next pose.
static float part_shown(const rp_play *play, const rp_posed_actor *posed) {
    double span = posed->goal_at - posed->origin_at;
    return posed->is_ahead && span > 0 ? (float)fmin((play->now - posed->origin_at) / span, 1) : 1;
}

void rp_outfit_advance(const rp_play *play, const rp_due_actor *due) {
    rp_posed_actor *posed = due->posed;
    if (posed->wearer == NULL) {
        return;
    }
    rp_playback playback;
    double time;
    rp_shown_playback(play, posed->id, &playback, &time);
    rp_vec3 place = rp_vec3_of(due->info.position);
    float seconds = (float)(fmax(time - posed->worn_time, 0) / play->wire.tick_rate);
    rp_swing_frame frame = {.seconds = seconds,
                            .rotation = rp_shown_rotation(&due->info),
                            .velocity = velocity_of(posed, &due->info, seconds),
                            .wind = rp_wind_at(&play->stagecraft->weather, place,
                                               play->others.tick / play->wire.tick_rate),
                            .ground = ground_of(play, due),
                            .is_coarse = posed->is_ahead,
                            .delay = 1 - part_shown(play, posed)};
    rp_vec3 expected = rp_vec3_along(posed->worn_place, frame.velocity, frame.seconds);
    frame.is_cut = rp_vec3_distance(expected, place) > teleport_metres;
    posed->worn_time = time;
    posed->worn_place = place;
    posed->wearer->has_cloth = !posed->is_cloth_off;
    if (posed->wearer->outfit->has_notifies && !posed->is_cloth_off) {
        tell_notifies(&playback, time, posed->wearer->swing);
    }
    rp_wearer_advance(posed->wearer, posed->pose, posed->matrices, &frame);
}

void rp_outfit_hold(const rp_play *play, rp_posed_actor *posed) {
    if (posed->wearer != NULL && posed->pose != NULL) {
        rp_wearer_hold(posed->wearer, posed->pose, posed->matrices, part_shown(play, posed));
    }
}
