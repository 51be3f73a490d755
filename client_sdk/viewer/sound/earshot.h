// How what happens at a place reaches a lens.
#ifndef RP_VIEWER_SOUND_EARSHOT_H
#define RP_VIEWER_SOUND_EARSHOT_H

#include "scene/lens.h"
#include "sound/mixer.h"

// 1 close by, and then inversely as the distance, tapered so that it is 0 at the reach.
float rp_falloff(vec3s place, vec3s eye, float reach_metres);

// Shares a gain between the voice's sides.
void rp_voice_place(rp_voice *voice, vec3s place, const rp_lens *ears, float gain);

#endif
