// What lies between a session and its clients: ENet, or the simulated link.
#ifndef RP_BASE_TRANSPORT_H
#define RP_BASE_TRANSPORT_H

#include "base/arena.h"
#include "base/credentials.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A packet is 1 to RP_MAX_PACKET_BYTES long on every lane.
typedef enum {
    RP_LANE_STATE,    // snapshots and inputs, which may be lost, repeated or reordered
    RP_LANE_MESSAGES, // reliable and in order
    RP_LANE_FILES,    // the same, but apart, so that a download holds up nothing else
    RP_LANE_ART,      // likewise
    RP_LANE_COUNT
} rp_lane;

// These numbers go over the wire. None is 0, which is how ENet reports a time-out.
typedef enum {
    RP_CLOSE_LEFT = 1,
    RP_CLOSE_TIMED_OUT,
    RP_CLOSE_UNREACHABLE,
    RP_CLOSE_SERVER_FULL,
    RP_CLOSE_WRONG_VERSION,
    RP_CLOSE_SERVER_STOPPED,
    RP_CLOSE_BAD_PACKET,
    RP_CLOSE_FLOODING,
    RP_CLOSE_TOO_SLOW,
    RP_CLOSE_BAD_GAME,
    RP_CLOSE_NO_SUCH_SESSION,
    RP_CLOSE_SESSION_ENDED,
    RP_CLOSE_DRAINING,
    RP_CLOSE_KICKED,
    RP_CLOSE_BANNED,
    RP_CLOSE_IDLE,
    RP_CLOSE_REPLACED,
    RP_CLOSE_TOKEN_NEEDED,
    RP_CLOSE_TOKEN_INVALID,
    RP_CLOSE_TOKEN_EXPIRED,
    RP_CLOSE_TOKEN_USED,
    RP_CLOSE_RATE_LIMITED,
    RP_CLOSE_MATCH_IN_PROGRESS,
    RP_CLOSE_GRACE_OVER,
    RP_CLOSE_REASON_END
} rp_close_reason;

// Whether the link is to blame, so that the visit may go on over another connection.
static inline bool rp_is_outage(rp_close_reason reason) {
    return reason == RP_CLOSE_TIMED_OUT || reason == RP_CLOSE_UNREACHABLE ||
           reason == RP_CLOSE_TOO_SLOW;
}

// The server's end. Neither function calls back into the session.
typedef struct {
    void *context;
    void (*send)(void *context, uint32_t connection, rp_lane lane, const uint8_t *bytes,
                 size_t size);
    // Reliable packets sent before still arrive. Nothing more is heard of the connection, and its
    // number may be used again.
    void (*close)(void *context, uint32_t connection, rp_close_reason reason);
} rp_outlet;

typedef enum { RP_ARRIVAL_OPENED, RP_ARRIVAL_PACKET, RP_ARRIVAL_CLOSED } rp_arrival_kind;

typedef struct {
    rp_arrival_kind kind;
    uint32_t connection; // at the server's end
    rp_lane lane;
    const uint8_t *bytes; // valid until the next poll
    size_t size;
    rp_close_reason reason;
    const char *detail; // at a client's end, of a refusal, until it dials again; or NULL
    const rp_credentials *credentials; // at the server's end, of one that has opened; or NULL
} rp_arrival;

// With its bytes and its credentials in the arena.
rp_arrival rp_arrival_copy(rp_arena *arena, const rp_arrival *arrival);

// Since the transport was made, with its own headers but not those of UDP.
typedef struct {
    uint64_t bytes_received;
    uint64_t bytes_sent;
} rp_traffic;

// A client's end. Nothing blocks. Times are seconds on the client's clock.
typedef struct {
    void *context;
    bool (*poll)(void *context, double now, rp_arrival *arrival);
    void (*send)(void *context, double now, rp_lane lane, const uint8_t *bytes, size_t size);
    void (*flush)(void *context, double now);
    rp_traffic (*measure)(void *context);
    // Tells the server that the client left, as far as that is possible without waiting.
    void (*destroy)(void *context);
    // Drops the connection without a goodbye, whatever its state, and dials the same server from a
    // new socket. Polling then gives OPENED or CLOSED as at first, and nothing more of the old one.
    // The server's end sees the same credentials, with `is_resuming`. It may be repeated at will.
    // False, with nothing changed, if no connection has ever opened or no socket is to be had.
    // NULL for a transport that cannot resume.
    bool (*redial)(void *context, double now);
} rp_transport;

#endif
