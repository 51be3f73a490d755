// Mixes sounds into stereo. Each frame it is told all that should be heard, so a sound that is no
// longer named stops.
#ifndef RP_VIEWER_SOUND_MIXER_H
#define RP_VIEWER_SOUND_MIXER_H

#include "sound/wave.h"

#include <stdbool.h>

enum { RP_MIXER_RATE = 48000, RP_VOICES = 32 };

typedef struct {
    uint32_t id; // never 0, and the same for as long as it plays
    const rp_wave *wave;
    float gains[2]; // left and right
    float pitch;
    float skipped_seconds; // if it is new to the mixer
    bool loops;
    bool keeps_time; // then it goes to `skipped_seconds` whenever it has strayed from there
} rp_voice;

// It is empty when zeroed.
typedef struct {
    size_t count;
    rp_voice voices[RP_VOICES];
} rp_chorus;

// If it is full, the quietest is left out.
void rp_chorus_add(rp_chorus *chorus, rp_voice voice);

typedef struct {
    rp_voice voice;
    double position; // in the wave's samples
    float gains[2];  // which glide to the voice's, so that nothing clicks
    bool is_stopping;
} rp_mixer_channel;

// It is silent when zeroed. Zero it before its waves are freed.
typedef struct {
    size_t count;
    rp_mixer_channel channels[2 * RP_VOICES]; // with room for those that are stopping
} rp_mixer;

// `volume` runs from 0 to 1.
void rp_mixer_follow(rp_mixer *mixer, const rp_chorus *chorus, float volume);

// Gives left and right for each frame, from -1 to 1.
void rp_mixer_mix(rp_mixer *mixer, float (*frames)[2], size_t count);

#endif
