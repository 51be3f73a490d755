// Makes an MP4 file through ffmpeg. It is written under another name until it is whole. All of
// these print why they fail.
#ifndef RP_VIEWER_MOVIE_ENCODER_H
#define RP_VIEWER_MOVIE_ENCODER_H

#include "movie/languages.h"
#include "movie/process.h"
#include "render/image.h"

#include <limits.h>
#include <stdio.h>

typedef struct {
    FILE *file;
    const char *language;
} rp_movie_track;

// It is ready when zeroed.
typedef struct {
    const char *path;
    char draft_path[PATH_MAX];
    FILE *draft;
    FILE *pictures;
    rp_process ffmpeg;
    size_t track_count;
    // The sound, as the mixer gives it, and then SubRip files. The encoder closes them.
    rp_movie_track tracks[1 + RP_MOVIE_LANGUAGES];
} rp_encoder;

bool rp_encoder_open(rp_encoder *encoder, const char *path);

// Once its tracks are written.
bool rp_encoder_start(rp_encoder *encoder, rp_extent size, double rate);
bool rp_encoder_add(rp_encoder *encoder, const rp_image *image);
bool rp_encoder_finish(rp_encoder *encoder);

// Unless it was finished, nothing is left, and an earlier movie at that path is as it was.
void rp_encoder_close(rp_encoder *encoder);

#endif
