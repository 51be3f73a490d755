// The voice's pitch, by autocorrelation and the best path through each frame's candidates, after
// Boersma's method.
#ifndef RP_VOICE_PITCH_H
#define RP_VOICE_PITCH_H

#include "voice/prosody.h"
#include "voice/statistics.h"

#include <math.h>

enum { RP_PITCH_CANDIDATES = 6, RP_LOWEST_PITCH_HZ = 60, RP_HIGHEST_PITCH_HZ = 800 };

// The first stands for no voice. A place that is not used has a pitch of 0 too.
typedef struct {
    float pitch_hz[RP_PITCH_CANDIDATES];
    float strength[RP_PITCH_CANDIDATES];
} rp_pitch_candidates;

// `correlation` is 1 at a lag of 0 samples, and goes one past the lowest pitch's period.
rp_pitch_candidates rp_pitch_candidates_in(const float *correlation);

// Sets each frame's pitch. Its level, loudness and bands must be known. Alters the strengths.
void rp_pitch_choose(rp_prosody *prosody, rp_pitch_candidates *candidates);

// In semitones, of the voiced frames from `first` up to `end`.
rp_measurements rp_pitches_between(const rp_prosody *prosody, uint32_t first, uint32_t end);

static inline float rp_semitones(float pitch_hz) {
    return 12 * log2f(pitch_hz / 100);
}

#endif
