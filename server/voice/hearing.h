// What a recording sounds like, whatever its text: the best path through a free loop of phonemes.
#ifndef RP_VOICE_HEARING_H
#define RP_VOICE_HEARING_H

#include "voice/alignment.h"
#include "voice/pronunciation.h"
#include "voice/trellis.h"

typedef struct {
    rp_frames frames; // Its baselines are the scores of `steps`.
    float seconds;
    rp_pronunciation inventory;
    const rp_path_step *steps; // Their phonemes are the inventory's.
} rp_hearing;

// There must be at least RP_FRAME_SAMPLES samples. All is in the arena.
rp_hearing rp_hear(rp_arena *arena, const rp_acoustic_model *model, const rp_language *language,
                   const float *samples, uint32_t sample_count);

#endif
