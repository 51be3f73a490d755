// What is felt and heard of something that plays, from where a lens is.
#ifndef RP_VIEWER_CUES_SENSES_H
#define RP_VIEWER_CUES_SENSES_H

#include "cues/live.h"
#include "scene/lens.h"
#include "sound/mixer.h"

// Yaw, pitch and roll, in radians.
vec3s rp_shake_of(const rp_live_element *shake, vec3s eye);

// NULL if its file could not be read.
const rp_wave *rp_wave_of(const rp_live_element *sound);

// How long it goes on if it is played once.
float rp_sound_seconds(const rp_live_element *sound);

// `excitement` is the crowd's, from 0 to 1.
void rp_sound_add(rp_chorus *chorus, const rp_live_element *sound, const rp_lens *ears,
                  float excitement);

#endif
