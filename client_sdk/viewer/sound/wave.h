// A sound, from a WAV file.
#ifndef RP_VIEWER_SOUND_WAVE_H
#define RP_VIEWER_SOUND_WAVE_H

#include <stddef.h>
#include <stdint.h>

enum { RP_WAVE_SECONDS = 60, RP_WAVE_LEAST_RATE = 4000, RP_WAVE_MOST_RATE = 96000 };

#define RP_WAVE_LENGTH_FAULT "it must last from one sample to 60 seconds"
#define RP_WAVE_MEMORY_FAULT "there is no memory for it"

typedef struct {
    int16_t *samples; // one channel; free it
    uint32_t count;
    uint32_t rate;
} rp_wave;

// Takes PCM of 8 or 16 bits, in one channel or two. Gives NULL, or else why it cannot.
const char *rp_wave_read(rp_wave *wave, const unsigned char *bytes, size_t size);

#endif
