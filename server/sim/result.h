// How a match ended.
#ifndef RP_SIM_RESULT_H
#define RP_SIM_RESULT_H

#include "base/limits.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    char name[RP_MAX_PLAYER_NAME_BYTES + 1]; // UTF-8, as the player gave it
    char account[RP_MAX_ACCOUNT_BYTES + 1];  // "" for a guest
    uint32_t team;                           // from 1; 0 in a game without teams
    uint32_t score;
    uint32_t deaths;
    uint32_t points; // of progression, earned in this match
    bool has_won;
    bool has_left; // before the end
} rp_standing;

typedef struct {
    const char *game;
    const char *level; // or NULL
    const char *mode;  // likewise
    const char *difficulty;
    double seconds;
    bool is_finished;             // false if the server stopped, or everyone left, before the end
    const char *winner;           // a player's or a team's name; "" for a draw
    const rp_standing *standings; // best first
    uint32_t standing_count;
} rp_match_result;

#endif
