// Judges whether a text is what a recording says.
#ifndef RP_VOICE_TEXT_FIT_H
#define RP_VOICE_TEXT_FIT_H

#include "voice/hearing.h"

// Sets the alignment's mismatch and misfits. Returns the path to show, whose phonemes are the
// text's, or NULL if the text is no guide at all.
const rp_path_step *rp_text_fit_judge(rp_arena *arena, const rp_hearing *hearing,
                                      const rp_pronunciation *text, rp_alignment *alignment);

#endif
