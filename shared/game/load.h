// Compiles a game's files.
#ifndef RP_GAME_LOAD_H
#define RP_GAME_LOAD_H

#include "character/game.h"

// The folders that a game is read from, beside RP_GAME_FILE. Ends with NULL.
extern const char *const rp_game_folders[];

// What a scenario may add to them.
extern const rp_shape rp_definition_shape;

// The kinds of object in RP_GAME_FILE. Ends with NULL.
extern const rp_shape *const rp_game_shapes[];

// Reports every mistake, and gives NULL if there was one. The game does not refer to the files.
// RP_GAME_FILE may be left out only where there is an RP_SCENARIO_FILE.
rp_game *rp_game_load(const rp_files *files, rp_report *report);

// The same without what only the server runs, so that the SDK need not hold its readers: minds,
// populations and places stay empty, as do the scoring and the cohorts of modes.
rp_game *rp_game_load_for_client(const rp_files *files, rp_report *report);

void rp_game_destroy(rp_game *game);

#endif
