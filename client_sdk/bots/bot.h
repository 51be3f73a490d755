// One bot's connection, from joining to leaving.
#ifndef RP_BOTS_BOT_H
#define RP_BOTS_BOT_H

#include "entry.h"
#include "mind.h"
#include "options.h"
#include "standings.h"
#include "tally.h"

typedef enum {
    RP_BOT_WAITING, // for its turn to join
    RP_BOT_JOINING,
    RP_BOT_PLAYING,
    RP_BOT_FAILED, // to join
    RP_BOT_DROPPED,
    RP_BOT_PHASE_COUNT
} rp_bot_phase;

// What all bots share.
typedef struct {
    const rp_bots_options *options;
    const rp_bots_entry *entry;
    rp_context *context;
    rp_lore lore;
    rp_tally tally;
    rp_standings standings;
} rp_bot_commons;

typedef struct {
    rp_bot_commons *commons;
    uint32_t number; // from 0
    rp_bot_phase phase;
    rp_client *client;
    rp_mind mind;
    rp_link_stats stats; // when they were last tallied
    double tallied_at;
    double dialled_at;
    uint32_t ended_matches;
    bool is_in_match;
    bool is_server_absent;
    char trouble[256]; // why it failed or was dropped, or why its message was refused
} rp_bot;

void rp_bot_join(rp_bot *bot, double now);
void rp_bot_update(rp_bot *bot, double now);

// Ends its part, as a failure to join or as a drop.
void rp_bot_give_up(rp_bot *bot, const char *reason);

// Its phase stays as it was.
void rp_bot_leave(rp_bot *bot, double now);

#endif
