// Tells a face what was so at a recent moment. The answers come from snapshots and timelines, and
// not from frames, so every client that has those gives the same.
#include "character/animator.h"
#include "net/placed_aim.h"
#include "src/face.h"

// How far ahead of the head the eyes are, in a turn.
static const float lead_seconds = 0.15F;
static const float turn_measuring_seconds = 0.1F;
static const float furthest_lead = 25 * RP_RADIANS_PER_DEGREE;

// A head is taken to reach its aim from this far round.
static const float furthest_twist = 70 * RP_RADIANS_PER_DEGREE;
static const float fallen_eye_height = 0.2F;
static const uint32_t hinted_target = UINT32_MAX;

rp_face_witness rp_face_witness_of(const rp_play *play, const rp_posed_actor *posed,
                                   const rp_actor_info *info) {
    rp_playback playback;
    double time;
    rp_shown_playback(play, info->id, &playback, &time);
    return (rp_face_witness){.play = play,
                             .posed = posed,
                             .info = info,
                             .animation = info->is_own ? &play->prediction.animation
                                                       : &rp_shown_other(play, info->id)->animation,
                             .tick = posed->face->causes.now * play->wire.tick_rate,
                             .seconds = time / play->wire.tick_rate};
}

// When the actor's clock read so. It is rounded up a little, so that a whole tick stays whole.
static double tick_at(const rp_face_witness *witness, double seconds) {
    double time = seconds * witness->play->wire.tick_rate;
    const rp_clock *clock = &witness->animation->clock;
    clock =
        time >= rp_clock_reading(clock, clock->tick) ? clock : &witness->animation->earlier_clock;
    double pace = fmax(rp_clock_pace(clock), 1) / RP_NORMAL_SCALE;
    double tick = clock->tick + (time - rp_clock_reading(clock, clock->tick)) / pace;
    return fmax(fmin(tick, witness->tick) + 1e-4, 0);
}

static const rp_sample *sample_numbered(const rp_other *other, uint32_t number) {
    const rp_sample *sample = &other->samples[number % RP_SNAPSHOT_RING];
    return sample->number == number && sample->entity.id == other->shown.id ? sample : NULL;
}

// The first after that one, or NULL.
static const rp_sample *sample_after(const rp_other *other, uint32_t number) {
    uint32_t oldest = other->newest_number - rp_min_u32(other->newest_number, RP_SNAPSHOT_RING);
    const rp_sample *sample = NULL;
    for (number = rp_max_u32(number, oldest); sample == NULL && number < other->newest_number;) {
        sample = sample_numbered(other, ++number);
    }
    return sample;
}

// The last at or before the tick, or else the oldest that is held. NULL if none is.
static const rp_sample *sample_at(const rp_play *play, const rp_other *other, double tick) {
    uint32_t wanted = (uint32_t)(fmax(tick, 0) / play->wire.interval);
    const rp_sample *sample = NULL;
    for (uint32_t age = 0; sample == NULL && age < rp_min_u32(wanted, RP_SNAPSHOT_RING); age++) {
        sample = sample_numbered(other, wanted - age);
    }
    return sample != NULL ? sample : sample_after(other, wanted);
}

// The player's own aim is taken as the others will be told it.
static rp_placement own_placement_at(const rp_play *play, double tick) {
    uint32_t told_tick = (uint32_t)fmax(tick, 0) / play->wire.interval * play->wire.interval;
    const rp_past_tick *past = &play->prediction.history[told_tick % RP_HISTORY_TICKS];
    rp_placement placement = rp_placement_of(play->wire.game, play->prediction.actor.state);
    if (past->tick == told_tick) {
        rp_placement_aim(&placement, &past->controls.steering);
    }
    return placement;
}

static rp_placement placement_at(const rp_face_witness *witness, double tick) {
    if (witness->info->is_own) {
        return own_placement_at(witness->play, tick);
    }
    const rp_other *other = rp_shown_other(witness->play, witness->info->id);
    const rp_sample *sample = sample_at(witness->play, other, tick);
    return sample != NULL ? sample->entity.placement : other->shown.placement;
}

static rp_vec3 feet_of_other(const rp_play *play, const rp_other *other, double tick) {
    const rp_sample *from = sample_at(play, other, tick);
    if (from == NULL) {
        return rp_spot_position(other->shown.placement.spot);
    }
    const rp_sample *to = sample_after(other, from->number);
    rp_vec3 start = rp_spot_position(from->entity.placement.spot);
    if (to == NULL) {
        return start;
    }
    double part = (tick / play->wire.interval - from->number) / (to->number - from->number);
    return rp_vec3_blend(start, rp_spot_position(to->entity.placement.spot),
                         rp_clamp((float)part, 0, 1));
}

static float eye_height_of(const rp_play *play, const rp_facts *facts) {
    const rp_pawn *pawn = &play->wire.game->pawns[facts->items[0].values[0]];
    const rp_rig_face *face =
        pawn->rig != NULL ? play->stagecraft->faces->by_rig[pawn->rig->number] : NULL;
    return face != NULL ? face->eye_place.y : pawn->aim_height;
}

bool rp_face_place_of(const rp_play *play, rp_actor_id actor, double ticks_ago, rp_vec3 *place) {
    const rp_facts *facts = actor != 0 ? rp_shown_facts(play, actor) : NULL;
    if (facts == NULL) {
        return false;
    }
    bool is_fallen;
    if (actor == play->prediction.actor.id) {
        rp_actor_info info;
        rp_shown_actor(play, actor, &info);
        *place = rp_vec3_along(rp_vec3_of(info.position), rp_vec3_of(info.velocity),
                               (float)(-ticks_ago / play->wire.tick_rate));
        is_fallen = info.is_dead || rp_body_of(play->prediction.actor.state)->is_fallen;
    } else {
        const rp_other *other = rp_shown_other(play, actor);
        *place = feet_of_other(play, other, play->others.tick - ticks_ago);
        is_fallen = (other->shown.placement.flags & (RP_PLACED_DEAD | RP_PLACED_FALLEN)) != 0;
    }
    place->y += is_fallen ? fallen_eye_height : eye_height_of(play, facts);
    return true;
}

// The point of rp_client_look_at comes first.
static void recall_target(const rp_face_witness *witness, rp_actor_id target, double tick,
                          rp_eye_causes *causes) {
    const rp_posed_actor *posed = witness->posed;
    double ticks_ago = witness->tick - tick;
    rp_vec3 from;
    rp_vec3 to = posed->gaze;
    if ((posed->has_gaze || rp_face_place_of(witness->play, target, ticks_ago, &to)) &&
        rp_face_place_of(witness->play, posed->id, ticks_ago, &from)) {
        causes->target = posed->has_gaze ? hinted_target : target;
        causes->focus = rp_focus_of(rp_vec3_subtract(to, from));
    }
}

static rp_eye_angles aim_of(rp_placement placement) {
    const float step = 2 * RP_PI * RP_PLACED_ANGLE_STEP / RP_FULL_TURN;
    return (rp_eye_angles){(float)placement.yaw * step, (float)placement.pitch * step};
}

static rp_vec3 direction_in(const rp_head_course *course, float part) {
    float place = rp_clamp(rp_finite(part), 0, 1) * (float)(course->count - 1);
    uint32_t index = rp_min_u32((uint32_t)place, course->count - 2);
    return rp_vec3_blend(course->directions[index], course->directions[index + 1],
                         place - (float)index);
}

// Where the head will face `ahead` ticks after a time, if the clips that play then go on. The
// highest layer that plays any has the head.
static rp_eye_angles head_bearing(const rp_face_witness *witness, rp_eye_angles aim, double time,
                                  double ahead) {
    const rp_rig *rig = witness->animation->rig;
    rp_playback playback = {rig, &witness->animation->timeline, witness->play->wire.tick_rate};
    rp_weighted_clip clips[RP_MAX_SEGMENT_CLIPS];
    uint32_t count = 0;
    for (uint32_t layer = rig->layer_count; count == 0 && layer-- > 0;) {
        const rp_segment *segment = rp_timeline_at(playback.timeline, layer, time);
        if (segment != NULL && !rig->layers[layer].is_additive) {
            count = rp_segment_clips(&playback, segment, time + ahead, clips);
        }
    }
    rp_vec3 direction = {0};
    for (const rp_weighted_clip *item = clips; item < clips + count; item++) {
        const rp_head_course *course =
            &witness->play->stagecraft->faces->courses[item->clip - rig->clips];
        direction = rp_vec3_along(
            direction, direction_in(course, item->seconds / item->clip->seconds), item->weight);
    }
    const rp_segment *body = rp_timeline_at(playback.timeline, 0, time);
    float facing =
        body != NULL ? rp_segment_facing(&playback, body, time + ahead, aim.yaw) : aim.yaw;
    float twist = rp_clamp(rp_wrap_angle(aim.yaw - facing), -furthest_twist, furthest_twist);
    rp_eye_angles own = rp_eye_angles_of(direction);
    return (rp_eye_angles){facing + twist + own.yaw, aim.pitch + own.pitch};
}

static float aim_lead(float now, float before) {
    return rp_clamp(rp_wrap_angle(now - before) * lead_seconds / turn_measuring_seconds,
                    -furthest_lead, furthest_lead);
}

static void recall_turning(const rp_face_witness *witness, double seconds, rp_eye_angles aim,
                           rp_eye_causes *causes) {
    double rate = witness->play->wire.tick_rate;
    rp_eye_angles before =
        aim_of(placement_at(witness, tick_at(witness, seconds - turn_measuring_seconds)));
    rp_eye_angles next_aim = {aim.yaw + aim_lead(aim.yaw, before.yaw),
                              aim.pitch + aim_lead(aim.pitch, before.pitch)};
    double time = seconds * rate + 1e-4;
    causes->heading = head_bearing(witness, aim, time, 0);
    rp_eye_angles next = head_bearing(witness, next_aim, time, lead_seconds * rate);
    causes->lead = (rp_eye_angles){rp_wrap_angle(next.yaw - causes->heading.yaw),
                                   next.pitch - causes->heading.pitch};
}

// Of the player's own body there are no samples, and only its last hit is known.
static bool was_hit(const rp_face_witness *witness, double after_tick, double until_tick) {
    const rp_play *play = witness->play;
    if (witness->info->is_own) {
        double tick = witness->posed->face->causes.hit_at * play->wire.tick_rate;
        return tick > after_tick && tick <= until_tick;
    }
    const rp_other *other = rp_shown_other(play, witness->info->id);
    const rp_sample *before = sample_at(play, other, after_tick);
    const rp_sample *after = sample_at(play, other, until_tick);
    return before != NULL && after != NULL &&
           rp_shows_harm(play->wire.game, before->entity.facts, after->entity.facts);
}

static rp_talk talk_of(const rp_face_causes *causes, double now) {
    if (causes->line != 0) {
        return rp_talk_of_speaker(now - causes->line_began, causes->line_seconds);
    }
    return causes->is_conversing ? RP_TALK_LISTENING : RP_TALK_NONE;
}

static rp_face_situation recall(const void *context, double seconds) {
    const rp_face_witness *witness = context;
    const rp_actor_face *face = witness->posed->face;
    double tick = tick_at(witness, seconds);
    double now = tick / witness->play->wire.tick_rate;
    rp_placement placement = placement_at(witness, tick);
    const rp_face_causes *then =
        now < face->causes.looks_since ? &face->earlier_causes : &face->causes;
    rp_mood mood = now < face->causes.mood_since ? face->causes.earlier_mood : face->causes.mood;
    rp_face_situation situation = {
        .eyes = {.talk = talk_of(then, now),
                 .is_hit = was_hit(witness,
                                   tick_at(witness, seconds - 1.0 / RP_EYE_STEPS_IN_SECOND), tick)},
        .is_dead = (placement.flags & RP_PLACED_DEAD) != 0};
    if (mood.kind != RP_MOOD_NONE) {
        situation.mood = rp_feeling_of((rp_emotion)(mood.kind - RP_MOOD_JOY), mood.level);
    }
    recall_target(witness, then->looks_at, tick, &situation.eyes);
    recall_turning(witness, seconds, aim_of(placement), &situation.eyes);
    return situation;
}

rp_face_world rp_face_world_of(const rp_face_witness *witness) {
    return (rp_face_world){witness, recall};
}
