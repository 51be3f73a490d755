// What bots did and received while they played. Tallies of several bots add up.
#ifndef RP_BOTS_TALLY_H
#define RP_BOTS_TALLY_H

#include "riposte/client.h"

typedef enum {
    RP_TALLY_SECONDS, // of play
    RP_TALLY_BYTES_DOWN,
    RP_TALLY_BYTES_UP,
    RP_TALLY_SNAPSHOTS,
    RP_TALLY_SNAPSHOTS_LOST,
    RP_TALLY_ACTOR_UPDATES,
    RP_TALLY_TICKS,
    RP_TALLY_CORRECTIONS,
    RP_TALLY_ACTIVATIONS,
    RP_TALLY_CONFIRMED,
    RP_TALLY_REJECTED,
    RP_TALLY_REFUSED,
    RP_TALLY_HITS,
    RP_TALLY_DEATHS,
    RP_TALLY_KILLS,
    RP_TALLY_RELOADS,

    // Each of these is a quantity times the seconds for which it held.
    RP_TALLY_VISIBLE_ACTORS,
    RP_TALLY_ROUND_TRIP,
    RP_TALLY_SPEED,

    RP_TALLY_COUNT
} rp_tally_entry;

// Ready when zeroed.
typedef struct {
    double of[RP_TALLY_COUNT];
} rp_tally;

// Counts a stretch of play that ends now. `stats` are those of its start, and are renewed.
void rp_tally_sample(rp_tally *tally, const rp_client *client, rp_link_stats *stats,
                     double seconds);
void rp_tally_notice(rp_tally *tally, const rp_client *client, const rp_event *event);

void rp_tally_add(rp_tally *tally, const rp_tally *other, double factor);

// For one bot and one second of its play; 0 if none played.
double rp_tally_mean(const rp_tally *tally, rp_tally_entry entry);

#endif
