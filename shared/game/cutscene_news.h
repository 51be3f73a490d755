// What the letters say of a cutscene. Names stand in place of numbers, so a client reads no
// cutscene's rules, and a reload renumbers nothing here.
#ifndef RP_GAME_CUTSCENE_NEWS_H
#define RP_GAME_CUTSCENE_NEWS_H

#include <stdint.h>

enum { RP_MAX_CUTSCENE_ROLES = 32, RP_MAX_CUTSCENE_NAME_BYTES = 63 };

// Replays hold these numbers.
typedef enum {
    RP_SHOW_PLAYING,
    RP_SHOW_ENDED,
    RP_SHOW_SKIPPED,
    RP_SHOW_ABANDONED,
    RP_SHOW_STATUS_COUNT
} rp_show_status;

enum { RP_HOLDS_MINDS = 1, RP_HOLDS_CLOCK = 2 };

// A show is one playing of a cutscene.
typedef struct {
    uint32_t number; // in its session, from 1
    uint32_t status;
    uint32_t start_tick;
    uint32_t ticks;
    uint32_t holds;     // RP_HOLDS_
    uint32_t origin[4]; // the bits of x, y, z and the yaw in radians
    uint32_t role_count;
    uint32_t votes;
    uint32_t votes_needed; // 0: it cannot be skipped
    char name[RP_MAX_CUTSCENE_NAME_BYTES + 1];
} rp_show_news;

// These follow the first news of a show, and that in a briefing.
typedef struct {
    uint32_t index;
    uint32_t actor; // or 0
    char name[RP_MAX_CUTSCENE_NAME_BYTES + 1];
    char pawn[RP_MAX_CUTSCENE_NAME_BYTES + 1]; // or ""
} rp_role_news;

typedef enum { RP_VOTE_WATCH, RP_VOTE_SKIP, RP_VOTE_ABSTAIN, RP_VOTE_COUNT } rp_vote_choice;

typedef struct {
    uint32_t show; // its number
    uint32_t choice;
} rp_vote;

#endif
