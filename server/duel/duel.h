// Bots fight one another in pairs, through real clients and a real session, in virtual time.
#ifndef RP_DUEL_DUEL_H
#define RP_DUEL_DUEL_H

#include "bots/standings.h"
#include "character/game.h"

enum { RP_LONGEST_DUEL_SECONDS = 60 };

typedef struct {
    const rp_files *files;
    const rp_game *game; // compiled from those, which have the ring's
    rp_ids pawns;
    uint32_t rounds; // for each pair
    uint32_t seed;
    double round_trip_seconds;
} rp_duel_options;

typedef struct {
    rp_standings standings; // for the caller to release
    uint32_t duels;
    uint32_t on_points; // nobody fell in time, so the one with the larger share of health won
    uint32_t draws;
    double seconds;
} rp_duel_results;

// A walled square to fight in.
void rp_duel_add_ring(rp_files *files);

// The same options give the same results.
rp_duel_results rp_duel_all_pairs(const rp_duel_options *options);

#endif
