// Plays the lines that are being said, each from where its speaker has got to.
#ifndef RP_VIEWER_SOUND_RECORDINGS_H
#define RP_VIEWER_SOUND_RECORDINGS_H

#include "scene/lens.h"
#include "scene/talk.h"
#include "sound/mixer.h"
#include "sound/shelf.h"

// It is put on the shelf when it is first asked for. NULL if there is no such file, or if it cannot
// be read, which is a problem of the art.
const rp_wave *rp_recording_of(rp_wave_shelf *shelf, rp_art *art, const char *path);

void rp_recordings_add(rp_chorus *chorus, rp_wave_shelf *shelf, rp_art *art, const rp_talk *talk,
                       const rp_lens *ears);

#endif
