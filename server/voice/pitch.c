#include "voice/pitch.h"

#include "base/scalar.h"

// In units of correlation.
static const float VOICELESS_STRENGTH = 0.5F;
static const float OCTAVE_PREFERENCE = 0.02F; // since twice a period is a period too
static const float OCTAVE_JUMP_COST = 0.7F;
static const float VOICING_CHANGE_COST = 0.25F;

static const float SOFTEST_VOICE = 0.2F;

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
                    const rp_pitch_candidates *to, float loudness) {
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
    after.score[0] += rp_max(0, 1 - loudness / SOFTEST_VOICE);
    return after;
}

void rp_pitch_choose(rp_prosody *prosody, const rp_pitch_candidates *candidates) {
    static const rp_pitch_candidates silence = {0};
    uint32_t count = prosody->frame_count;
    paths *steps = rp_allocate(count + 1, sizeof(paths));
    for (uint32_t frame = 0; frame < count; frame++) {
        steps[frame + 1] = extend(&steps[frame], frame > 0 ? &candidates[frame - 1] : &silence,
                                  &candidates[frame], prosody->frames[frame].loudness);
    }
    uint32_t chosen = extend(&steps[count], &candidates[count - 1], &silence, 0).previous[0];
    for (uint32_t frame = count; frame > 0; frame--) {
        prosody->frames[frame - 1].pitch_hz = candidates[frame - 1].pitch_hz[chosen];
        chosen = steps[frame].previous[chosen];
    }
    rp_free(steps);
}
