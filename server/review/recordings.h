// Compares a game's lines with the art that is meant for them.
#ifndef RP_REVIEW_RECORDINGS_H
#define RP_REVIEW_RECORDINGS_H

#include "character/game.h"
#include "content/files.h"

// Whether it is a sound or a track, by its ending.
bool rp_is_recording(const char *path);

// Of such a file, whose path is LANGUAGE/LINE.ENDING. Warns unless it has a line that is as long.
void rp_review_recording(const rp_game *game, const rp_file *file, rp_report *report);

// Warns of each line of the table that the game lacks.
void rp_review_subtitles(const rp_game *game, const rp_file *table, rp_report *report);

#endif
