// A recording of a line, as the analysis hears it: one channel at 16 kHz.
#ifndef RP_VOICE_RECORDING_H
#define RP_VOICE_RECORDING_H

#include "content/report.h"

enum { RP_RECORDING_RATE = 16000, RP_MAX_RECORDING_SECONDS = 120 };

typedef struct {
    const float *samples; // from -1 to 1, with a mean of 0
    uint32_t count;
} rp_recording;

// Reads WAV, Ogg or FLAC into the arena. False after reporting a file that is none of those, or is
// truncated, silent, too short or too long. Clipping is a warning.
bool rp_recording_read(rp_recording *recording, const char *path, rp_arena *arena,
                       rp_report *report);

static inline float rp_recording_seconds(const rp_recording *recording) {
    return (float)recording->count / RP_RECORDING_RATE;
}

#endif
