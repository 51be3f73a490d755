// The voice's pitch, by autocorrelation and the best path through each frame's candidates, after
// Boersma's method.
#ifndef RP_VOICE_PITCH_H
#define RP_VOICE_PITCH_H

#include "voice/prosody.h"

#include <math.h>

enum { RP_PITCH_CANDIDATES = 6, RP_LOWEST_PITCH_HZ = 60, RP_HIGHEST_PITCH_HZ = 800 };

// The first stands for no voice. A place that is not used has a pitch of 0 too.
typedef struct {
    float pitch_hz[RP_PITCH_CANDIDATES];
    float strength[RP_PITCH_CANDIDATES];
} rp_pitch_candidates;

// `correlation` is 1 at a lag of 0 samples, and goes one past the lowest pitch's period.
rp_pitch_candidates rp_pitch_candidates_in(const float *correlation);

// Sets each frame's pitch. Its loudness must be known.
void rp_pitch_choose(rp_prosody *prosody, const rp_pitch_candidates *candidates);

static inline float rp_semitones(float pitch_hz) {
    return 12 * log2f(pitch_hz / 100);
}

#endif
