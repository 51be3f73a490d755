// Deals a plan's *seats* out to groups, links, sessions and shards. N players fill the first N
// seats, so the mix is right at every size, and a bot that replaces another is like it. Every shard
// deals the same way, and keeps its own.
#ifndef RP_BOTS_PLAN_CASTING_H
#define RP_BOTS_PLAN_CASTING_H

#include "plan.h"
#include "riposte/client.h"

typedef struct {
    uint32_t number; // over all shards, from 0
    const rp_load_plan_group *group;
    uint32_t turn; // among the group's texts
    const rp_load_plan_link *link;
    double place_in_range; // of the link's round trips, from 0 to 1
    const rp_load_plan_server *server;
    uint32_t port_offset;
    const char *session; // or NULL
} rp_bot_seat;

// Released with free(seats.items).
typedef RP_LIST(rp_bot_seat) rp_bot_seats;

// This shard's part of the first `players`, in order.
rp_bot_seats rp_cast_seats(const rp_load_plan *plan, uint32_t players);

// How many of them are among the first `players`.
uint32_t rp_seats_within(const rp_bot_seats *seats, uint32_t players);

bool rp_seat_is_delayed(const rp_bot_seat *seat);
bool rp_seat_is_impaired(const rp_bot_seat *seat);
rp_impairment rp_seat_impairment(const rp_bot_seat *seat, uint32_t seed);

// The pawn that it plays in a plan of duels.
const char *rp_seat_duellist(const rp_bot_seat *seat, const rp_load_plan *plan);

#endif
