// Has bots play a match through real clients, in virtual time, and sorts their corrections by
// cause.
#ifndef RP_SWEEP_MATCH_H
#define RP_SWEEP_MATCH_H

#include "rehearsal/repertoire.h"
#include "sweep/lookout.h"

typedef struct {
    const bool *wanted; // by pawn
    uint32_t bots;
    uint32_t seconds;
    double round_trip_seconds;
} rp_bot_match;

typedef struct {
    uint64_t ticks; // that the bots predicted
    uint32_t corrections[RP_DISTURBANCE_KINDS];
    double metres[RP_DISTURBANCE_KINDS]; // by which those were out, added up
} rp_correction_census;

// The bots take the wanted pawns that are playable in turn, if the game lets players choose.
// The same game and terms give the same census.
rp_correction_census rp_bot_match_play(rp_repertoire *repertoire, rp_bot_match terms);

#endif
