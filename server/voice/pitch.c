#include "voice/pitch.h"

#include "base/scalar.h"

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

typedef struct {
    float score[RP_PITCH_CANDIDATES];
    uint8_t previous[RP_PITCH_CANDIDATES];
} paths;

static paths extend(const paths *before, const rp_pitch_candidates *from,
                    const rp_pitch_candidates *to) {
    paths after = {0};
    for (uint32_t next = 0; next < RP_PITCH_CANDIDATES; next++) {
        float best = -FLT_MAX;
        for (uint32_t last = 0; last < RP_PITCH_CANDIDATES; last++) {
            float score =
                before->score[last] - cost_of_change(from->pitch_hz[last], to->pitch_hz[next]);
            if (score > best) {
                best = score;
                after.previous[next] = (uint8_t)last;
            }
        }
        after.score[next] = best + to->strength[next];
    }
    return after;
}

static void follow_best_path(rp_prosody *prosody, const rp_pitch_candidates *candidates) {
    static const rp_pitch_candidates silence = {0};
    uint32_t count = prosody->frame_count;
    paths *steps = rp_allocate(count + 1, sizeof(paths));
    for (uint32_t frame = 0; frame < count; frame++) {
        steps[frame + 1] = extend(&steps[frame], frame > 0 ? &candidates[frame - 1] : &silence,
                                  &candidates[frame]);
    }
    uint32_t chosen = extend(&steps[count], &candidates[count - 1], &silence).previous[0];
    for (uint32_t frame = count; frame > 0; frame--) {
        prosody->frames[frame - 1].pitch_hz = candidates[frame - 1].pitch_hz[chosen];
        chosen = steps[frame].previous[chosen];
    }
    rp_free(steps);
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
