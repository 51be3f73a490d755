// Syllables, as peaks of a vowel's energy, and which of them stand out from their neighbours.
#ifndef RP_VOICE_STRESS_H
#define RP_VOICE_STRESS_H

#include "voice/prosody.h"

// Sets the syllables and each frame's stress, from the rest.
void rp_stress_find(rp_prosody *prosody, rp_arena *arena);

#endif
