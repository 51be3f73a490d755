// Synthetic speech whose pitch, level and syllables are known, and sound files made of it.
#ifndef RP_TESTS_VOICE_HUM_H
#define RP_TESTS_VOICE_HUM_H

#include "voice/recording.h"

// Harmonics up to 3.5 kHz in syllables that swell and fade, or steady if `syllables` is 0.
typedef struct {
    float seconds;
    float pitch_hz;  // 0 for silence
    float amplitude; // of the fundamental
    float fall;      // harmonic N has the amplitude N to the power of minus this; 0 for a sine
    float swing;     // semitones by which the pitch rises and falls in each syllable
    uint32_t syllables;
} hum;

// The parts end with one of no length.
#define HUMS(...) ((const hum[]){__VA_ARGS__, {.seconds = 0}})

// At any rate, though only one at RP_RECORDING_RATE can be analysed.
rp_recording hum_record(rp_arena *arena, const hum *parts, uint32_t rate);

// Each channel is the sound times its gain. `format` is libsndfile's. Too much is cut flat.
void hum_write(const char *path, const rp_recording *sound, int rate, int format,
               const float *gains, int channel_count);

#endif
