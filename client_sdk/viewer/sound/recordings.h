// Plays the lines that are being said, each from where its speaker has got to.
#ifndef RP_VIEWER_SOUND_RECORDINGS_H
#define RP_VIEWER_SOUND_RECORDINGS_H

#include "scene/lens.h"
#include "scene/talk.h"
#include "sound/mixer.h"
#include "sound/shelf.h"

// A recording is put on the shelf when it is first said. One that cannot be read is a problem of
// the art.
void rp_recordings_add(rp_chorus *chorus, rp_wave_shelf *shelf, rp_art *art, const rp_talk *talk,
                       const rp_lens *ears);

#endif
