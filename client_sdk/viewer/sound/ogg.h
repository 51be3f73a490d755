// A sound, from an Ogg Vorbis file.
#ifndef RP_VIEWER_SOUND_OGG_H
#define RP_VIEWER_SOUND_OGG_H

#include "sound/wave.h"

// Gives NULL, or else why it cannot.
const char *rp_ogg_read(rp_wave *wave, const unsigned char *bytes, size_t size);

#endif
