#include "face/face.h"

#include "face/blinks.h"
#include "face/ramp.h"

enum { RECALLED_STEPS = 2 * RP_EYE_STEPS_IN_SECOND };

static const float mood_change_seconds = 0.5F;
static const float line_change_seconds = 0.12F;
static const float dying_seconds = 0.4F;
static const float dead_lids = 0.7F;
static const float nearest_metres = 0.15F;

// The upper lids turn with the eyes, and are shut so far below their place at rest.
static const float lid_travel = 70 * RP_RADIANS_PER_DEGREE;
static const float widening_at_highest = 0.5F;

static float between(float from, float to, float share) {
    return from + (to - from) * share;
}

static rp_feeling mood_at(const rp_face_memory *memory, double seconds) {
    float share = rp_ramp((float)(seconds - memory->mood_at), 0, mood_change_seconds);
    return rp_feeling_between(memory->earlier_mood, memory->mood, share);
}

// From 0 for the dead to 1.
static float life_at(const rp_face_memory *memory, double seconds) {
    float share = rp_ramp((float)(seconds - memory->died_or_rose_at), 0, dying_seconds);
    return memory->is_dead ? 1 - share : share;
}

static void take_step(rp_face_memory *memory, const rp_face_world *world) {
    double seconds = (double)++memory->step / RP_EYE_STEPS_IN_SECOND;
    rp_face_situation causes = world->recall(world->context, seconds);
    if (causes.mood.valence != memory->mood.valence ||
        causes.mood.arousal != memory->mood.arousal) {
        memory->earlier_mood = mood_at(memory, seconds);
        memory->mood = causes.mood;
        memory->mood_at = seconds;
    }
    if (causes.is_dead != memory->is_dead) {
        memory->is_dead = causes.is_dead;
        memory->died_or_rose_at = seconds;
    }
    if (!causes.is_dead) {
        rp_eyes_step(&memory->eyes, &causes.eyes, memory->step);
    }
}

void rp_face_recall(rp_face_memory *memory, const rp_face_world *world, uint32_t seed,
                    double seconds) {
    int64_t step = (int64_t)floor(seconds * RP_EYE_STEPS_IN_SECOND);
    if (!memory->has_begun || memory->eyes.seed != seed || step > memory->step + RECALLED_STEPS ||
        step < memory->step - RP_EYE_STEPS_IN_SECOND) {
        *memory = (rp_face_memory){.has_begun = true,
                                   .step = step - RECALLED_STEPS,
                                   .eyes = {.seed = seed},
                                   .died_or_rose_at = -INFINITY};
    }
    while (memory->step < step) {
        take_step(memory, world);
    }
}

static void fade_towards(rp_face_expression *face, const rp_face_expression *other, float share) {
    for (uint32_t channel = 0; channel < RP_CHANNEL_COUNT; channel++) {
        face->channels[channel] = between(face->channels[channel], other->channels[channel], share);
    }
    face->feeling = rp_feeling_between(face->feeling, other->feeling, share);
    face->head_pitch = between(face->head_pitch, other->head_pitch, share);
    face->head_yaw = between(face->head_yaw, other->head_yaw, share);
    face->head_roll = between(face->head_roll, other->head_roll, share);
    face->chest_pitch = between(face->chest_pitch, other->chest_pitch, share);
}

rp_face_expression rp_face_express(const rp_face_description *description,
                                   const rp_face_memory *memory, const rp_face_speech *speech,
                                   double seconds) {
    float life = life_at(memory, seconds);
    rp_feeling mood = rp_feeling_between((rp_feeling){0}, mood_at(memory, seconds), life);
    rp_face_expression face =
        rp_express(description->poses, speech->line.track, speech->line.seconds, mood);
    if (speech->seconds_since_change < line_change_seconds) {
        rp_face_expression earlier = rp_express(description->poses, speech->earlier_line.track,
                                                speech->earlier_line.seconds, mood);
        fade_towards(&face, &earlier,
                     1 - rp_ramp(speech->seconds_since_change, 0, line_change_seconds));
    }
    face.channels[RP_CHANNEL_BLINK] = between(dead_lids, face.channels[RP_CHANNEL_BLINK], life);
    return face;
}

// The limits are an oval. Towards straight behind, where its sides would meet in a jump, the eyes
// give up.
static rp_eye_angles within_head(const rp_face_description *description, const rp_head_axes *head,
                                 rp_eye_angles gaze, float life) {
    rp_vec3 world = rp_vec3_facing(gaze.yaw, gaze.pitch);
    rp_vec3 local = {rp_vec3_dot(world, head->left), rp_vec3_dot(world, head->up),
                     rp_vec3_dot(world, head->forward)};
    rp_eye_angles turn = rp_eye_angles_of(local);
    float aside = turn.yaw / description->furthest_aside;
    float upright =
        turn.pitch / (turn.pitch > 0 ? description->furthest_up : description->furthest_down);
    float reach = sqrtf(aside * aside + upright * upright);
    float factor = life * rp_ramp(local.z, -0.7F, 0.7F) / rp_max(reach, 1);
    return (rp_eye_angles){turn.yaw * factor, turn.pitch * factor};
}

static void move_lids(float *channels, const rp_face_description *description, rp_eye_angles turn,
                      float blink) {
    float left = turn.yaw / description->furthest_aside;
    channels[RP_CHANNEL_LOOK_LEFT] = rp_clamp(left, 0, 1);
    channels[RP_CHANNEL_LOOK_RIGHT] = rp_clamp(-left, 0, 1);
    channels[RP_CHANNEL_LOOK_UP] = rp_clamp(turn.pitch / description->furthest_up, 0, 1);
    channels[RP_CHANNEL_LOOK_DOWN] = rp_clamp(-turn.pitch / description->furthest_down, 0, 1);
    float lowered = rp_min(channels[RP_CHANNEL_BLINK] + rp_max(-turn.pitch, 0) / lid_travel, 1);
    float widened =
        channels[RP_CHANNEL_EYE_WIDE] + widening_at_highest * channels[RP_CHANNEL_LOOK_UP];
    channels[RP_CHANNEL_BLINK] = between(lowered, 1, blink);
    channels[RP_CHANNEL_EYE_WIDE] = rp_min(widened, 1) * (1 - blink);
    channels[RP_CHANNEL_EYE_SQUINT] *= 1 - blink;
}

void rp_face_look(rp_visage *face, const rp_face_description *description,
                  const rp_face_memory *memory, const rp_head_axes *head, double seconds) {
    const rp_eyes *eyes = &memory->eyes;
    float life = life_at(memory, seconds);
    face->glance = rp_eyes_glance(eyes, seconds);
    rp_eye_angles turn = within_head(description, head, face->glance.focus.bearing, life);
    float vergence = life * rp_atan2(description->eyes_apart / 2 * face->glance.focus.nearness, 1);
    face->eyes[0] = (rp_eye_angles){turn.yaw - vergence, turn.pitch};
    face->eyes[1] = (rp_eye_angles){turn.yaw + vergence, turn.pitch};
    float reflex = rp_blink_closure(seconds - eyes->blinked_at, eyes->blink_depth);
    float idle = rp_idle_blink_closure(eyes->seed, seconds);
    face->blink = life * rp_max(reflex, idle);
    move_lids(face->expression.channels, description, turn, face->blink);
}

rp_talk rp_talk_of_speaker(double seconds, float length_seconds) {
    const double closing_seconds = 1;
    return seconds >= 0 && seconds < length_seconds - closing_seconds ? RP_TALK_SPEAKING
                                                                      : RP_TALK_NONE;
}

rp_eye_angles rp_eye_angles_of(rp_vec3 direction) {
    float level = sqrtf(direction.x * direction.x + direction.z * direction.z);
    return (rp_eye_angles){rp_atan2(direction.x, direction.z), rp_atan2(direction.y, level)};
}

rp_focus rp_focus_of(rp_vec3 way) {
    return (rp_focus){rp_eye_angles_of(way), 1 / rp_max(rp_vec3_length(way), nearest_metres)};
}
