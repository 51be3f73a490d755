// Runs a session for clients on UDP, in real time, and keeps its results.
#ifndef RP_HOST_HOST_H
#define RP_HOST_HOST_H

#include "sim/session.h"

typedef struct {
    const rp_game *game;
    const rp_bundle *bundle;
    const char *listen; // HOST:PORT; port 0 takes any free one
    const char *data_folder;
    uint32_t tick_rate;   // 0: the game's
    uint32_t max_players; // 1 to RP_MAX_PLAYERS
    uint32_t seed;
    uint32_t match_limit; // stop after so many finished matches; 0: never
} rp_host_options;

// Serves until SIGINT, SIGTERM or the limit, and ignores SIGPIPE from then on. Returns the exit
// status: 0, or 1 if the server could not start or a result could not be saved.
int rp_host_run(const rp_host_options *options);

#endif
