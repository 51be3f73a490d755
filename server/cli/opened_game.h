// A game that a subcommand was pointed at.
#ifndef RP_CLI_OPENED_GAME_H
#define RP_CLI_OPENED_GAME_H

#include "character/game.h"

typedef struct {
    rp_files files;
    rp_report report;
    rp_game *game; // NULL after an error
} rp_opened_game;

// Prints nothing. A folder of NULL is the sample game. `modules` may be NULL.
rp_opened_game rp_open_game(const char *folder, const struct rp_modules *modules);

// The same, with further files. It takes them over.
rp_opened_game rp_open_game_with(const char *folder, const struct rp_modules *modules,
                                 rp_files additions);
void rp_close_game(rp_opened_game *opened);

// Of the built-in sample. Clients are sent all that is added, so its scenarios are in neither.
void rp_add_sample_rules(rp_files *files);
void rp_add_sample_art(rp_files *files);

// Gives back the pages of the program that hold the sample. Reading it again brings them back.
void rp_page_out_sample(void);

#endif
