// Gives the frames of an MP4 file by their numbers. A thread of its own reads them from ffmpeg.
#ifndef RP_VIEWER_MOVIE_DECODER_H
#define RP_VIEWER_MOVIE_DECODER_H

#include "render/image.h"

typedef struct rp_decoder rp_decoder;

typedef struct {
    unsigned char *pixels; // four bytes each, bottom row first; NULL before the first frame
    rp_extent size;
    int64_t frame;
} rp_still;

// It copies the bytes. Frames are counted at `rate`, whatever the movie's own. NULL without memory.
rp_decoder *rp_decoder_open(const void *bytes, size_t size, double rate);
void rp_decoder_close(rp_decoder *decoder);

// Asks for a frame, fitted into `size` with black bars, and waits for it no longer than that. Gives
// the latest that has come, which lasts until the next call; or NULL once the movie has failed.
const rp_still *rp_decoder_take(rp_decoder *decoder, int64_t frame, rp_extent size,
                                uint32_t milliseconds);

// Why it has failed.
const char *rp_decoder_fault(const rp_decoder *decoder);

#endif
