// The few measures of a stretch of speech by which its emotion is judged. None depends on the gain.
#ifndef RP_VOICE_DELIVERY_H
#define RP_VOICE_DELIVERY_H

#include "voice/prosody.h"

typedef enum {
    RP_TRAIT_PITCH,        // the median, in semitones above 100 Hz
    RP_TRAIT_PITCH_RANGE,  // semitones from the lowest tenth to the highest
    RP_TRAIT_PITCH_MOTION, // semitones a second
    RP_TRAIT_EFFORT,       // dB of the voice from 500 to 1,000 Hz over what is below
    RP_TRAIT_BRIGHTNESS,   // dB of the voice from 1,000 to 3,500 Hz over what is below
    RP_TRAIT_PACE,         // syllables a second
    RP_TRAIT_VOICING,      // the share of the time that is voiced
    RP_TRAIT_COUNT
} rp_trait;

extern const char *const rp_trait_names[RP_TRAIT_COUNT + 1]; // ends with NULL

// A trait is NaN if there is too little speech to tell.
typedef struct {
    float traits[RP_TRAIT_COUNT];
} rp_delivery;

// Of the frames from `first` up to `end`.
rp_delivery rp_delivery_of(const rp_prosody *prosody, uint32_t first, uint32_t end);

#endif
