#include "voice/pitch.h"

#include "base/scalar.h"
#include "voice/best_path.h"

// In units of correlation.
static const float VOICELESS_STRENGTH = 0.5F;
static const float OCTAVE_PREFERENCE = 0.02F; // since twice a period is a period too
static const float OCTAVE_JUMP_COST = 0.7F;
static const float VOICING_CHANGE_COST = 0.25F;

static const float SOFTEST_VOICE = 0.2F;

// From the line's median. Beyond these, a candidate is more likely creak or a resonance.
static const float USUAL_FALL_SEMITONES = 8;
static const float USUAL_RISE_SEMITONES = 14;
static const float COST_OF_A_SEMITONE_BEYOND = 0.03F;

static void offer(rp_pitch_candidates *candidates, float pitch_hz, float strength) {
    uint32_t weakest = 1;
    for (uint32_t index = 2; index < RP_PITCH_CANDIDATES; index++) {
        weakest = candidates->strength[index] < candidates->strength[weakest] ? index : weakest;
    }
    if (strength > candidates->strength[weakest]) {
        candidates->pitch_hz[weakest] = pitch_hz;
        candidates->strength[weakest] = strength;
    }
}

rp_pitch_candidates rp_pitch_candidates_in(const float *correlation) {
    rp_pitch_candidates candidates = {.strength = {VOICELESS_STRENGTH}};
    for (uint32_t lag = RP_RECORDING_RATE / RP_HIGHEST_PITCH_HZ;
         lag <= RP_RECORDING_RATE / RP_LOWEST_PITCH_HZ; lag++) {
        float rise = correlation[lag] - correlation[lag - 1];
        float fall = correlation[lag] - correlation[lag + 1];
        if (rise > 0 && fall >= 0) {
            // The top of the parabola through the three.
            float shift = (rise - fall) / (2 * (rise + fall));
            float height = rp_min(correlation[lag] + (rise - fall) * shift / 4, 1);
            float pitch_hz = RP_RECORDING_RATE / ((float)lag + shift);
            offer(&candidates, pitch_hz, height + OCTAVE_PREFERENCE * rp_semitones(pitch_hz) / 12);
        }
    }
    return candidates;
}

static float cost_of_change(float from_hz, float to_hz) {
    if (from_hz > 0 && to_hz > 0) {
        return OCTAVE_JUMP_COST * fabsf(log2f(to_hz / from_hz));
    }
    return from_hz == to_hz ? 0 : VOICING_CHANGE_COST;
}

static float worth_of_candidate(const void *context, uint32_t frame, uint32_t from, uint32_t to) {
    const rp_pitch_candidates *candidates = context;
    float from_hz = frame > 0 ? candidates[frame - 1].pitch_hz[from] : 0;
    return candidates[frame].strength[to] - cost_of_change(from_hz, candidates[frame].pitch_hz[to]);
}

static void follow_best_path(rp_prosody *prosody, const rp_pitch_candidates *candidates) {
    uint8_t *path =
        rp_best_path(prosody->frame_count, RP_PITCH_CANDIDATES, worth_of_candidate, candidates);
    for (uint32_t frame = 0; frame < prosody->frame_count; frame++) {
        prosody->frames[frame].pitch_hz = candidates[frame].pitch_hz[path[frame]];
    }
    rp_free(path);
}

static void doubt_soft_and_hissing(rp_pitch_candidates *candidates, const rp_prosody_frame *frame) {
    const float *power = frame->band_power;
    float hiss_share =
        (power[RP_BAND_BRIGHT] + power[RP_BAND_HISS]) / powf(10, frame->level_db / 10);
    candidates->strength[0] += rp_max(0, 1 - frame->loudness / SOFTEST_VOICE);
    candidates->strength[0] += rp_max(0, hiss_share - 0.5F);
}

static void doubt_unusual(rp_pitch_candidates *candidates, float median_semitones) {
    for (uint32_t index = 1; index < RP_PITCH_CANDIDATES; index++) {
        if (candidates->pitch_hz[index] > 0) {
            float rise = rp_semitones(candidates->pitch_hz[index]) - median_semitones;
            float beyond = rp_max(rise - USUAL_RISE_SEMITONES, -rise - USUAL_FALL_SEMITONES);
            candidates->strength[index] -= COST_OF_A_SEMITONE_BEYOND * rp_max(beyond, 0);
        }
    }
}

rp_measurements rp_pitches_between(const rp_prosody *prosody, uint32_t first, uint32_t end) {
    rp_measurements pitches = {0};
    for (uint32_t frame = first; frame < end; frame++) {
        if (prosody->frames[frame].pitch_hz > 0) {
            *RP_LIST_PUSH(pitches) = rp_semitones(prosody->frames[frame].pitch_hz);
        }
    }
    return pitches;
}

void rp_pitch_choose(rp_prosody *prosody, rp_pitch_candidates *candidates) {
    for (uint32_t frame = 0; frame < prosody->frame_count; frame++) {
        doubt_soft_and_hissing(&candidates[frame], &prosody->frames[frame]);
    }
    follow_best_path(prosody, candidates);
    rp_measurements pitches = rp_pitches_between(prosody, 0, prosody->frame_count);
    float median_semitones = rp_quantile(&pitches, 0.5F);
    rp_free(pitches.items);
    for (uint32_t frame = 0; frame < prosody->frame_count; frame++) {
        doubt_unusual(&candidates[frame], median_semitones);
    }
    follow_best_path(prosody, candidates);
}
