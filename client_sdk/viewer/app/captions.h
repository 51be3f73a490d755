// A cutscene's subtitles in one language, as a SubRip file for ffmpeg.
#ifndef RP_VIEWER_APP_CAPTIONS_H
#define RP_VIEWER_APP_CAPTIONS_H

#include "app/reel.h"

#include <stdio.h>

// Times count from the reel's start. Gives whether any text is in that language itself, and is not
// only a stand-in. The cutscene is left at another time.
bool rp_captions_write(FILE *file, const rp_cutscene *cutscene, rp_cutscene_time time,
                       const rp_reel *reel, const char *language);

#endif
