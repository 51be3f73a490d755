// Finds pauses by energy alone. It takes only the sure ones, and leaves the rest to the model.
#ifndef RP_VOICE_PAUSES_H
#define RP_VOICE_PAUSES_H

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>

// For each frame of RP_FRAME_SAMPLES samples, whether it is in a pause.
const bool *rp_pauses_find(rp_arena *arena, const float *samples, uint32_t frame_count);

#endif
