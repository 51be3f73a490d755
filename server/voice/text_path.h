// The path of a recording through the phonemes of a text, with pauses allowed between its words.
#ifndef RP_VOICE_TEXT_PATH_H
#define RP_VOICE_TEXT_PATH_H

#include "voice/pronunciation.h"
#include "voice/trellis.h"

typedef enum {
    RP_WORD_FOR_WORD, // Every phoneme has a frame or more.
    RP_WITH_AD_LIBS,  // At a cost, words may be left out and any speech put between them.
} rp_fidelity;

// Returns a step for each frame, or NULL if the recording is too short for the text.
const rp_path_step *rp_text_path_find(rp_arena *arena, const rp_frames *frames,
                                      const rp_pronunciation *text, rp_fidelity fidelity);

#endif
