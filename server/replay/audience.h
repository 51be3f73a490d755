// The clients of a theatre: their handshakes, letters and snapshots.
#ifndef RP_REPLAY_AUDIENCE_H
#define RP_REPLAY_AUDIENCE_H

#include "replay/projector.h"
#include "replay/theatre.h"
#include "sim/parts.h"

typedef struct {
    rp_seat seat; // only its phase, name and download
    const rp_bundle *bundle;
    uint32_t stage_chunk; // that it was welcomed to
    double waited_seconds;
    rp_view view;
    rp_feed feed; // while it is playing
} rp_onlooker;

typedef struct {
    rp_theatre_options options;
    rp_projector *projector;
    rp_onlooker *onlookers;
} rp_audience;

typedef enum { RP_HEARD_NOTHING, RP_HEARD_HELLO, RP_HEARD_READY, RP_HEARD_WISH } rp_heard;

// After a hello the caller welcomes that connection.
rp_heard rp_audience_receive(rp_audience *audience, const rp_arrival *arrival,
                             rp_playback_wish *wish);
void rp_audience_welcome(rp_audience *audience, uint32_t connection);
void rp_audience_close(rp_audience *audience, uint32_t connection, rp_close_reason reason);

// Once there is a new scene: makes each client that had the old one begin afresh.
void rp_audience_restart(rp_audience *audience);

// Sends files, and closes connections that take too long to join.
void rp_audience_usher(rp_audience *audience, double seconds);

// To all who are playing. `context` is the audience.
void rp_audience_tell(void *context, const rp_letter *letter);

// Of the scene's frame.
void rp_audience_send_snapshots(rp_audience *audience);

uint32_t rp_audience_count(const rp_audience *audience, rp_seat_phase phase);

#endif
