// The languages that a cutscene may have subtitles in.
#ifndef RP_VIEWER_MOVIE_LANGUAGES_H
#define RP_VIEWER_MOVIE_LANGUAGES_H

#include "riposte/cutscenes.h"

enum { RP_MOVIE_LANGUAGES = 64, RP_MOVIE_LANGUAGE_BYTES = 16 };

typedef struct {
    size_t count;
    char names[RP_MOVIE_LANGUAGES][RP_MOVIE_LANGUAGE_BYTES]; // in the order of the alphabet
} rp_language_list;

// Those of its own texts, and of the voices and the subtitles in the game's folder.
rp_language_list rp_languages_find(rp_art *art, const rp_cutscene *cutscene, const char *game);

// The three letters of ISO 639-2 that an MP4 file needs, or "und".
const char *rp_language_code(const char *language);

#endif
