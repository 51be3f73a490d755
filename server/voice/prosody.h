// How a line is spoken: its loudness, pitch and stress over time.
#ifndef RP_VOICE_PROSODY_H
#define RP_VOICE_PROSODY_H

#include "voice/recording.h"

// Frame N is centred on N / RP_PROSODY_RATE seconds.
enum { RP_PROSODY_RATE = 100 };

typedef enum {
    RP_BAND_FUNDAMENTAL, // 100 to 500 Hz
    RP_BAND_OPEN,        // to 1,000 Hz, where open vowels have their first formant
    RP_BAND_MIDDLE,      // to 2,000 Hz
    RP_BAND_BRIGHT,      // to 3,500 Hz
    RP_BAND_HISS,        // to 8,000 Hz
    RP_BAND_COUNT
} rp_band;

typedef struct {
    float level_db; // a sine at full scale has -3
    float loudness; // 0 in a pause, and 1 at the line's loud vowels, whatever the gain
    float pitch_hz; // 0 where there is no voice
    float stress;   // 0 to 1: a smooth bump on each accented syllable
    float band_power[RP_BAND_COUNT];
} rp_prosody_frame;

typedef struct {
    uint32_t frame; // the peak of its vowel
    float stress;   // 0 unless it is accented, and at most 1
} rp_syllable;

typedef struct {
    rp_prosody_frame *frames;
    uint32_t frame_count;
    rp_syllable *syllables;
    uint32_t syllable_count;
} rp_prosody;

rp_prosody rp_prosody_measure(const rp_recording *recording, rp_arena *arena);

#endif
