// Opens a sound file with libsndfile, and refuses what that would forgive.
#ifndef RP_VOICE_SOUND_FILE_H
#define RP_VOICE_SOUND_FILE_H

#include "content/report.h"

#include <sndfile.h>

// For sf_close(). NULL after reporting a file that is truncated, not a recording, or past a limit.
SNDFILE *rp_sound_file_open(const char *path, SF_INFO *format, rp_report *report);

#endif
