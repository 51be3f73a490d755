// The scene of `riposte bench destruction`: a session in a town of towers, with SDK clients whose
// players run in circles around the first.
#ifndef RP_CLI_TOWN_H
#define RP_CLI_TOWN_H

#include "rehearsal/rehearsal.h"

enum { RP_TOWN_TICK_RATE = 60, RP_TOWN_PLAYERS = 16, RP_TOWN_TOWERS = 50 };

// The towers are the first sites, and the crates follow. The first tower is at the origin.
typedef struct {
    uint32_t tower_count; // up to RP_TOWN_TOWERS
    uint32_t crate_count; // a multiple of 25
    rp_game *game;
    rp_bundle bundle;
} rp_town_plan;

// For a plan with its counts. It must be released even if this fails.
bool rp_town_plan_load(rp_town_plan *plan);
void rp_town_plan_release(rp_town_plan *plan);

typedef struct {
    rp_rehearsal *rehearsal;
    rp_world *world;
    rp_client *clients[RP_TOWN_PLAYERS];
    uint32_t client_count;
} rp_town;

// Its players are running when this returns.
rp_town rp_town_open(const rp_town_plan *plan, uint32_t player_count);
void rp_town_close(rp_town *town);

// Begins to connect one more client, over a round trip of 100 ms.
rp_client *rp_town_join(rp_town *town);

// Returns the server's time.
double rp_town_tick(rp_town *town);

// Whether nothing is left to break or to fall.
bool rp_town_is_at_rest(const rp_town *town);

// What it has been sent, with the headers of IP, UDP and ENet for each snapshot.
double rp_town_bytes_sent_to(const rp_client *client);

#endif
