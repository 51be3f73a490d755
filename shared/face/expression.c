#include "face/expression.h"

#include "base/hash.h"
#include "face/mouth.h"
#include "face/ramp.h"

// The most keys of one kind that count at one moment, whatever the track.
enum { MOST_KEYS = 8 };

#define EMOTION_CHANGE_SECONDS 0.4F
#define ONSET_SECONDS 0.2F
#define PHRASE_REACH_SECONDS 0.4F
// A stress is felt from this long before it.
#define STRESS_LEAD_SECONDS 0.3F

#define NOD_RADIANS (4 * RP_RADIANS_PER_DEGREE)
#define TURN_RADIANS (2.5F * RP_RADIANS_PER_DEGREE)
#define HEAD_LIFT_RADIANS (3 * RP_RADIANS_PER_DEGREE)
#define LEAN_RADIANS (2 * RP_RADIANS_PER_DEGREE)
#define STRESSED_BROWS 0.4F
#define LOUD_BROWS 0.15F

static float strength_of(rp_feeling feeling) {
    return sqrtf(feeling.valence * feeling.valence + feeling.arousal * feeling.arousal);
}

// The stronger counts for more, and either alone is unchanged.
static rp_feeling mix(rp_feeling voice, rp_feeling mood) {
    float total = strength_of(voice) + strength_of(mood);
    return total > 0 ? rp_feeling_between(voice, mood, strength_of(mood) / total) : voice;
}

static rp_feeling feeling_in(rp_track_keys emotions, float seconds) {
    const float lead = EMOTION_CHANGE_SECONDS / 2;
    uint32_t end = rp_track_keys_until(emotions, seconds + lead);
    rp_feeling feeling = {0};
    for (uint32_t index = end - rp_min_u32(end, MOST_KEYS); index < end; index++) {
        const rp_track_key *key = &emotions.items[index];
        feeling = rp_feeling_between(feeling,
                                     rp_feeling_of((rp_emotion)key->kind, (uint32_t)key->strength),
                                     rp_ramp(seconds, key->seconds - lead, EMOTION_CHANGE_SECONDS));
    }
    return feeling;
}

// The nearest pose on either side of a feeling, going round zero, and how much of each it takes.
typedef struct {
    const rp_face_pose *poses[2];
    float weights[2];
} pose_blend;

static pose_blend blend_for(rp_face_poses poses, rp_feeling feeling) {
    pose_blend blend = {{poses.items, poses.items}, {0}};
    float angle = rp_atan2(feeling.arousal, feeling.valence);
    float gaps[2] = {FLT_MAX, FLT_MAX};
    for (uint32_t index = 0; index < poses.count; index++) {
        float ahead = poses.items[index].angle - angle;
        ahead += ahead < 0 ? 2 * RP_PI : 0;
        const float own_gaps[2] = {ahead, 2 * RP_PI - ahead};
        for (uint32_t side = 0; side < 2; side++) {
            if (own_gaps[side] <= gaps[side]) {
                gaps[side] = own_gaps[side];
                blend.poses[side] = &poses.items[index];
            }
        }
    }
    float share = gaps[0] / rp_max(gaps[0] + gaps[1], FLT_MIN);
    float reach = blend.poses[0]->reach * (1 - share) + blend.poses[1]->reach * share;
    float strength = rp_min(strength_of(feeling) / reach, 1);
    blend.weights[0] = strength * (1 - share);
    blend.weights[1] = strength * share;
    return blend;
}

static void add_channels(float *channels, const float *added, float weight) {
    for (uint32_t channel = 0; weight > 0 && channel < RP_CHANNEL_COUNT; channel++) {
        channels[channel] += added[channel] * weight;
    }
}

// Whatever a pose does to the mouth gives way where the lips must touch.
static void shape_face(float *channels, const pose_blend *blend, const rp_mouth *mouth) {
    float opening = 1;
    for (uint32_t side = 0; side < 2; side++) {
        const rp_face_pose *pose = blend->poses[side];
        float weight = blend->weights[side];
        opening += (pose->opening - 1) * weight;
        add_channels(channels, pose->channels, weight);
        for (uint32_t shape = 0; weight > 0 && shape < RP_SHAPE_REST; shape++) {
            add_channels(channels, pose->shapes[shape], weight * mouth->shapes[shape]);
        }
    }
    for (uint32_t channel = 0; channel <= RP_CHANNEL_JAW_OPEN; channel++) {
        channels[channel] *= 1 - mouth->closure;
        channels[channel] +=
            channel < RP_SHAPE_REST ? mouth->shapes[channel] : mouth->jaw * opening;
    }
}

// Brows rise just before a stress, and the head nods on it and turns a little to some side.
// Returns how far the brows move.
static float add_stresses(rp_face_expression *face, rp_track_keys stresses, float seconds,
                          float motion) {
    float brows = 0;
    uint32_t end = rp_track_keys_until(stresses, seconds + STRESS_LEAD_SECONDS);
    for (uint32_t index = end - rp_min_u32(end, MOST_KEYS); index < end; index++) {
        float since = seconds - stresses.items[index].seconds;
        float strength = stresses.items[index].strength * motion;
        float sway = strength * rp_plateau(since, 0.05F, 0.1F, 0.35F, 0.6F);
        uint32_t generator = rp_float_to_bits(stresses.items[index].seconds);
        brows += strength * rp_plateau(since, -0.05F, 0.05F, 0.15F, 0.3F);
        face->head_pitch += NOD_RADIANS * strength * rp_plateau(since, 0.04F, 0.04F, 0.18F, 0.3F);
        face->head_yaw += TURN_RADIANS * sway * (2 * rp_random_fraction(&generator) - 1);
        face->head_roll += TURN_RADIANS * sway * (2 * rp_random_fraction(&generator) - 1);
        face->chest_pitch += LEAN_RADIANS / 2 * sway;
    }
    return STRESSED_BROWS * brows;
}

static void add_gestures(rp_face_expression *face, const rp_voice_track *track, float seconds,
                         float motion) {
    float phrase = motion * rp_voice_track_loudness(track, seconds, PHRASE_REACH_SECONDS);
    float brows = LOUD_BROWS * phrase + add_stresses(face, track->stresses, seconds, motion);
    face->head_pitch -= HEAD_LIFT_RADIANS * phrase;
    face->chest_pitch += LEAN_RADIANS * phrase;
    // One who scowls stresses a word by scowling more.
    float scowl = rp_clamp(2 * face->channels[RP_CHANNEL_BROW_LOWER], 0, 1);
    face->channels[RP_CHANNEL_BROW_LOWER] += brows * scowl;
    face->channels[RP_CHANNEL_BROW_RAISE] += brows * (1 - scowl);
}

rp_face_expression rp_express(rp_face_poses poses, const rp_voice_track *track, float seconds,
                              rp_feeling mood) {
    rp_mouth mouth = {0};
    rp_feeling voice = {0};
    float presence = 0;
    bool is_speaking = track != NULL && seconds > -RP_LINE_MARGIN_SECONDS &&
                       seconds < track->seconds + RP_LINE_MARGIN_SECONDS;
    if (is_speaking) {
        mouth = rp_mouth_at(track, seconds);
        presence = rp_plateau(seconds, ONSET_SECONDS, track->seconds, ONSET_SECONDS,
                              RP_LINE_MARGIN_SECONDS);
        voice = rp_feeling_between(voice, feeling_in(track->emotions, seconds), presence);
    }
    rp_face_expression face = {.feeling = mix(voice, mood)};
    pose_blend blend = blend_for(poses, face.feeling);
    shape_face(face.channels, &blend, &mouth);
    if (is_speaking) {
        float motion = 1 + (blend.poses[0]->motion - 1) * blend.weights[0] +
                       (blend.poses[1]->motion - 1) * blend.weights[1];
        add_gestures(&face, track, seconds, motion * presence);
    }
    for (uint32_t channel = 0; channel < RP_CHANNEL_COUNT; channel++) {
        face.channels[channel] = rp_clamp(face.channels[channel], 0, 1);
    }
    return face;
}
