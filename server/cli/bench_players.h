// The measurements behind `riposte bench players`.
#ifndef RP_CLI_BENCH_PLAYERS_H
#define RP_CLI_BENCH_PLAYERS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t players;
    uint32_t dropped;
    double tick_seconds;      // the mean
    double slow_tick_seconds; // the 99th percentile
    double joining_seconds;   // the longest tick before those, while all joined
    double resident_bytes;    // for one player
    uint32_t least_seen;
    double mean_seen;
    double most_bytes; // that any player got in any second
    double bytes;      // these four for one player and one second
    double hits;
    double deaths;
    double metres;
} rp_match_figures;

typedef struct {
    rp_match_figures thousand;
    rp_match_figures hundred;
    rp_match_figures ten;
} rp_players_figures;

// False if the sample game does not load. `haste` divides the timed seconds.
bool rp_bench_players(uint32_t haste, rp_players_figures *figures);

#endif
