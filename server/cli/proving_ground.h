// The game of a command that tries it out on a level of the command's own.
#ifndef RP_CLI_PROVING_GROUND_H
#define RP_CLI_PROVING_GROUND_H

#include "cli/libraries.h"
#include "cli/opened_game.h"

typedef struct {
    void (*add_level)(rp_files *files);
    const char *libraries; // for rp_module_flag
    rp_modules modules;
    rp_opened_game opened;
} rp_proving_ground;

rp_flag rp_round_trip_flag(const char *help, uint32_t *milliseconds);

// Parses the arguments, and opens the game that the first operand names, for rp_close_game. False
// after printing the help or a mistake, with the status in `arguments` and nothing to close.
bool rp_proving_ground_open(rp_proving_ground *ground, rp_arguments *arguments, rp_usage usage);

#endif
