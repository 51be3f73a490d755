// Puts the paths through a recording together into one list of phonemes and pauses.
#ifndef RP_VOICE_TIMING_H
#define RP_VOICE_TIMING_H

#include "voice/hearing.h"

// `text` is NULL to work from the sound alone. All is in the arena.
rp_alignment rp_align_heard(rp_arena *arena, const rp_hearing *hearing,
                            const rp_pronunciation *text);

// Follows the text without judging it. False if the sound is too short for it.
bool rp_align_trusted(rp_arena *arena, const rp_hearing *hearing, const rp_pronunciation *text,
                      rp_alignment *alignment);

#endif
