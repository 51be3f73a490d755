// The transport hook: a connection to a server that the frontend carries itself, such as a
// WebSocket or a platform's relay. rp_server_open_link makes one to a server in the same process.
//
// A link carries the session's packets, each on a lane. All that comes before is the link's own
// affair: finding the server, showing it a connect token, and encryption.
#ifndef RIPOSTE_LINK_H
#define RIPOSTE_LINK_H

#include "riposte/base.h"

#ifdef __cplusplus
extern "C" {
#endif

// A packet is never empty, and arrives whole or not at all.
enum { RP_LINK_MAX_PACKET_BYTES = 1140 };

typedef uint32_t rp_link_lane;
enum {
    RP_LINK_LANE_STATE = 0,    // may be lost, repeated or reordered; drop it rather than queue it
    RP_LINK_LANE_MESSAGES = 1, // each of the others is reliable, and in order within itself
    RP_LINK_LANE_FILES = 2,
    RP_LINK_LANE_ART = 3
};

typedef uint32_t rp_link_message_kind;
enum {
    RP_LINK_OPENED = 1, // the server has let the client in; comes before any packet
    RP_LINK_PACKET = 2,
    RP_LINK_CLOSED = 3 // comes last, or alone if the server refuses or cannot be reached
};

// Its pointers must hold until the next call of `receive`, `redial` or `close`.
typedef struct {
    rp_link_message_kind kind;
    rp_link_lane lane; // these three are a packet
    const uint8_t *bytes;
    size_t size;
    const char *detail; // of a close, for the player; or NULL
    uint32_t reason;    // of a close: an rp_disconnect_reason
    uint32_t reserved[7];
} rp_link_message;

// The functions are called only within calls on the client, on that thread. None may block or call
// the SDK.
typedef struct rp_link {
    size_t size;   // sizeof(rp_link)
    void *context; // for each function

    // Fills in the next message, which comes zeroed. False if there is none for now.
    bool (*receive)(void *context, rp_link_message *message);

    // The bytes last only for the call. Drop them while the link is not open.
    void (*send)(void *context, rp_link_lane lane, const uint8_t *bytes, size_t size);

    // Called exactly once, and last. Tell the server that the player has left, if it is there.
    void (*close)(void *context);

    // May be NULL. Ends each update, for a link that gathers what is sent.
    void (*flush)(void *context);

    // May be NULL, and then an outage ends the visit. Drop the connection without a goodbye, and
    // resume the visit over a new one: RP_LINK_OPENED or RP_LINK_CLOSED follows, and nothing more
    // of the old one. False if that cannot be tried now.
    bool (*redial)(void *context);
} rp_link;

#ifdef __cplusplus
}
#endif

#endif
