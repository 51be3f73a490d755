// All the bots of one process. It keeps as many in as are wanted.
#ifndef RP_BOTS_FLEET_H
#define RP_BOTS_FLEET_H

#include "bot.h"

typedef struct {
    rp_bot_commons commons;
    rp_bot_seats seats;
    rp_bot *bots;          // one for each seat
    uint32_t wanted_count; // the first so many should be in
    uint32_t used_count;   // the most that have been wanted
    uint32_t round;
    double next_join_at; // for a seat's first bot
    double next_replacement_at;
    rp_dice dice;
} rp_fleet;

// Has this shard's seats among the first `players`. The others must outlive the fleet.
rp_fleet *rp_fleet_create(const rp_load_plan *plan, uint32_t players, rp_bots_entry *entry,
                          rp_load_record *record);
void rp_fleet_destroy(rp_fleet *fleet);

// `players` is over all shards. Any too many leave at once.
void rp_fleet_want(rp_fleet *fleet, uint32_t players, double now);

// One round, in which bots join and play. The next is due after rp_fleet_round_seconds.
void rp_fleet_update(rp_fleet *fleet);
double rp_fleet_round_seconds(const rp_fleet *fleet);

// One of those who play leaves, to be replaced.
void rp_fleet_churn(rp_fleet *fleet, double now);

// Those who are wanted and absent try again now, as if they never had.
void rp_fleet_recall(rp_fleet *fleet, double now);

// Whether each that is wanted has joined, or failed to.
bool rp_fleet_has_tried_all(const rp_fleet *fleet);

// Whether nobody answered the first bot, so that no other tries.
bool rp_fleet_found_nobody(const rp_fleet *fleet);

// Those who are wanted, and have yet to join or fail, fail: as the first did if nobody answered it.
void rp_fleet_fail_untried(rp_fleet *fleet, double now);

// Every bot leaves, and the tally is complete.
void rp_fleet_disband(rp_fleet *fleet, double now);

#endif
