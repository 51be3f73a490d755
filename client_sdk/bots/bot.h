// One seat of a plan, and the connection of whichever bot has it, from joining to leaving.
#ifndef RP_BOTS_BOT_H
#define RP_BOTS_BOT_H

#include "cost.h"
#include "entry.h"
#include "plan/conduct.h"
#include "plan/outage.h"
#include "report/record.h"
#include "standings.h"
#include "tally.h"

typedef enum {
    RP_BOT_ABSENT,
    RP_BOT_AWAITING_PASS,
    RP_BOT_JOINING,
    RP_BOT_PLAYING,
    RP_BOT_PHASE_COUNT
} rp_bot_phase;

// What all bots share.
typedef struct {
    const rp_load_plan *plan;
    rp_bots_entry *entry;
    rp_load_record *record;
    rp_context *context;
    uint32_t in_phase[RP_BOT_PHASE_COUNT];
    uint32_t ended_matches;                         // the most that a bot has seen
    uint32_t tick_rate;                             // 0 until a bot has joined
    char why_nobody_answered[RP_ENTRY_FAULT_BYTES]; // the first bot; or ""

    // Since the run began.
    uint32_t joined_count;
    uint32_t failed_count;
    uint32_t dropped_count;
    rp_name_counts troubles;
    rp_tally tally;
    rp_standings standings;
    rp_lore lore;
    rp_bots_cost cost;
} rp_bot_commons;

typedef struct {
    rp_bot_phase phase;
    bool has_tried; // to join, with whatever outcome, since the plan last asked for it
    bool is_in_match;
    uint32_t ended_matches;
    uint32_t index; // in the fleet
    uint32_t visit; // how many bots have had the seat
    rp_bot_commons *commons;
    const rp_bot_seat *seat;
    rp_client *client;
    double asked_at; // for its pass
    double updated_at;
    double tallied_at;
    double replaced_at; // when the next may take the seat
    rp_outage outage;
    rp_tally this_second; // of its play
    rp_link_stats stats;  // when they were last tallied
    rp_conduct conduct;
} rp_bot;

// Asks for a pass, and dials once it has one.
void rp_bot_join(rp_bot *bot, double now);
void rp_bot_take_pass(rp_bot *bot, const rp_bots_pass *pass, double now);

// `period` is how long after its last update this one was due.
void rp_bot_update(rp_bot *bot, double now, double period);

// Ends its part against the plan: as a failure to join, or as a drop.
void rp_bot_give_up(rp_bot *bot, const char *reason, double now);

// Ends its part by the plan.
void rp_bot_leave(rp_bot *bot, double now);

#endif
