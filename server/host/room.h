// A session as a host keeps it: a name and terms, and a simulation only while somebody is there.
// It belongs to its worker's thread.
#ifndef RP_HOST_ROOM_H
#define RP_HOST_ROOM_H

#include "host/host.h"
#include "host/incubator.h"
#include "host/schedule.h"
#include "replay/recorder.h"
#include "sim/summary.h"

#define RP_NO_CONNECTION UINT32_MAX

// Since the room was opened.
typedef struct {
    uint64_t ticks;
    uint64_t tick_nanoseconds;
    uint64_t bytes_received; // of packets, without any headers
    uint64_t bytes_sent;
    rp_field_totals sent; // the same, by kind
    uint32_t finished_matches;
} rp_room_totals;

// A place that is kept for the holder of a token.
typedef struct {
    char account[RP_MAX_ACCOUNT_BYTES + 1];
    rp_visitor_role role;
    uint64_t until;
} rp_reservation;

struct rp_room {
    struct rp_worker *worker;
    uint32_t worker_number;
    rp_arena arena;
    rp_session_terms terms; // with the host's defaults filled in
    uint32_t seed;          // of its next simulation
    rp_room_totals totals;

    // These are only there while it is not empty. The session follows the incubator.
    rp_session_options options;
    rp_incubator *incubator;
    rp_session *session;
    rp_edition *edition;            // that is being played
    RP_LIST(rp_edition *) editions; // during a reload: all that the session needs, the newest last
    rp_recorder *recorder;          // NULL without replays
    rp_schedule schedule;
    uint64_t due_at; // its next tick
    uint32_t phase;

    uint32_t *connections; // by seat: the worker's number, or RP_NO_CONNECTION
    uint32_t connection_count;
    RP_LIST(rp_reservation) reservations;
};

// As rp_session_player, also for an empty room.
bool rp_room_player(const rp_room *room, uint32_t index, rp_player_summary *summary);

// For both, the seat must have a connection.
rp_address rp_room_peer(const rp_room *room, uint32_t seat);
bool rp_room_has_websocket(const rp_room *room, uint32_t seat);

// Every order goes through here. False if the room is empty, or the session refuses it.
bool rp_room_order(rp_room *room, const rp_order *order);

// The edition behind a reload's order.
rp_edition *rp_room_edition_of(const rp_room *room, const rp_bundle *bundle);

static inline bool rp_room_is_empty(const rp_room *room) {
    return room->session == NULL && room->incubator == NULL;
}

// Stops its session for that reason, and frees it. Waits for one that is still being made.
void rp_room_close(rp_room *room, rp_close_reason reason);

#endif
