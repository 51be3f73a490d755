// All the bots of one process.
#ifndef RP_BOTS_FLEET_H
#define RP_BOTS_FLEET_H

#include "bot.h"

typedef struct {
    rp_bot_commons commons;
    uint32_t in_phase[RP_BOT_PHASE_COUNT];
    uint32_t started_count;
    uint32_t ended_matches; // the most that a bot has seen
    uint32_t tick_rate;     // 0 until a bot has joined
    double next_join_at;
    double all_joined_at; // or failed to; 0 before that
    double now;
    rp_bot bots[];
} rp_fleet;

// NULL if there is no memory. Both arguments must outlive the fleet.
rp_fleet *rp_fleet_create(const rp_bots_options *options, const rp_bots_entry *entry);
void rp_fleet_destroy(rp_fleet *fleet);

// Lets bots join and play. `read_clock` gives seconds.
void rp_fleet_update(rp_fleet *fleet, double (*read_clock)(void));
double rp_fleet_update_seconds(const rp_fleet *fleet);
bool rp_fleet_is_done(const rp_fleet *fleet);

// Every bot leaves, and the tally is complete.
void rp_fleet_disband(rp_fleet *fleet, double now);

// Whether no bot failed to join, was dropped or had its message refused.
bool rp_fleet_is_untroubled(const rp_fleet *fleet);

#endif
