// How each pawn has fared against the others, and which abilities it has used.
#ifndef RP_BOTS_STANDINGS_H
#define RP_BOTS_STANDINGS_H

#include "riposte/client.h"

#include <cjson/cJSON.h>
#include <stdio.h>

// Ready when zeroed.
typedef struct {
    cJSON *pawns; // as docs/bots.md describes "heroes"
} rp_standings;

void rp_standings_release(rp_standings *standings);

// Counts the abilities that the client's player starts.
void rp_standings_note_use(rp_standings *standings, const rp_client *client, const rp_event *event);

// Counts the players whom that one kills.
void rp_standings_note_kill(rp_standings *standings, const rp_client *client,
                            const rp_event *event);

void rp_standings_add_win(rp_standings *standings, const char *winner, const char *loser);

// From 0 to 1, of the fights that it has won or lost against other pawns; 0.5 without any.
double rp_standings_share(const rp_standings *standings, const char *pawn);

// A row for each pawn, with its wins over each other, and then its abilities.
void rp_standings_print(const rp_standings *standings, FILE *out);

// The caller owns it.
cJSON *rp_standings_json(const rp_standings *standings);

#endif
