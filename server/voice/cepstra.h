// Sound as the acoustic model takes it: mel cepstra from Sphinx's front end, every 10 ms.
#ifndef RP_VOICE_CEPSTRA_H
#define RP_VOICE_CEPSTRA_H

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>

enum { RP_CEPSTRUM_SIZE = 13, RP_STREAM_COUNT = 3, RP_FRAME_SAMPLES = 160 };

#define RP_FRAME_SECONDS 0.01F

// The cepstrum, its rate of change, and the rate of that.
typedef struct {
    float streams[RP_STREAM_COUNT][RP_CEPSTRUM_SIZE];
} rp_cepstrum;

// There are RP_FRAME_SAMPLES samples to a frame. The mean of the frames that are not quiet is taken
// off, and with it the colour of microphone and room.
rp_cepstrum *rp_cepstra_measure(rp_arena *arena, const float *samples, uint32_t frame_count,
                                const bool *is_quiet);

#endif
