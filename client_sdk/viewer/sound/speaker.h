// The audio device. It is opened when there is first something to hear.
#ifndef RP_VIEWER_SOUND_SPEAKER_H
#define RP_VIEWER_SOUND_SPEAKER_H

#include "sound/mixer.h"

// It is ready when zeroed, and must not move.
typedef struct {
    bool was_tried;
    uint32_t device; // or 0
    rp_mixer mixer;  // the device's thread uses it
} rp_speaker;

// Once a frame. If there is no device it warns, once.
void rp_speaker_play(rp_speaker *speaker, const rp_chorus *chorus, float volume);

// After either of these it uses no wave that it was given.
void rp_speaker_hush(rp_speaker *speaker);
void rp_speaker_close(rp_speaker *speaker);

#endif
