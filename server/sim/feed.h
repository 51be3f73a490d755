// The snapshots of one client: what it was sent, what it has acknowledged, and the next one.
#ifndef RP_SIM_FEED_H
#define RP_SIM_FEED_H

#include "base/transport.h"
#include "net/snapshot.h"
#include "net/state_pair.h"
#include "net/voice_news.h"
#include "sim/board.h"
#include "sim/link_meter.h"
#include "sim/news_queue.h"
#include "sim/ruin_feed/ruin_feed.h"
#include "sim/trust.h"
#include "sim/veils.h"

// How much of a state is worth prefetching.
enum { RP_USUAL_STATE_BYTES = 1536 };

// News can be acknowledged for longer than a baseline is of use.
enum { RP_RECEIPT_RING = 256 };

// Input seldom comes so many snapshots early.
enum { RP_FORECAST_RING = 8 };

typedef struct {
    rp_interest interest;
    rp_news_queue news[RP_STREAM_COUNT];
    rp_vec3 position; // of its last body, or of a spectator's view
    bool sees_all;    // however far away
    uint32_t acknowledged;
    rp_trust trust;
    rp_link_meter meter;
    rp_ruin_feed ruin;
    uint32_t resumes_at; // the snapshot after a pause that pays for a large one
    bool has_begun;
    struct {
        uint32_t number;
        uint32_t fingerprint;
    } forecasts[RP_FORECAST_RING];
    rp_voice forecast_voice; // of its last forecast that was right
    rp_veils veils;
    rp_state_pair own[RP_SNAPSHOT_RING];
    struct {
        uint32_t number;
        uint32_t news_ends[RP_STREAM_COUNT];
    } receipts[RP_RECEIPT_RING];
} rp_feed;

// What all the feeds of a session share.
typedef struct {
    rp_gallery gallery;
    const rp_world *world;
    rp_chronicle chronicle;
    rp_board board;
    rp_veiled_deltas veiled;
    rp_candidate *candidates;
    uint16_t *order;
    uint8_t *buffer;
} rp_press;

void rp_press_create(rp_press *press, const rp_wire *wire, rp_world *world, float view_distance);
void rp_press_release(rp_press *press);

// The news as the board holds it: coded, and filed by whom it concerns.
rp_bulletin rp_press_bulletin(const rp_press *press, const rp_news *news, uint32_t only_team);

// Returns false, and drops the news, if too much is waiting. `pilot` is its actor's player, or 0.
bool rp_press_publish(rp_press *press, const rp_news *news, uint32_t only_team, uint32_t pilot);

void rp_feed_create(rp_feed *feed, const rp_press *press);
void rp_feed_release(rp_feed *feed, rp_press *press);
void rp_feed_acknowledge(rp_feed *feed, rp_press *press, uint32_t number, bool lacks_basis);

// Keeps the packet's forecast, if it has one.
void rp_feed_note_forecast(rp_feed *feed, const rp_wire *wire, const rp_input_packet *packet);

// For a feed that is about to be written.
void rp_feed_prefetch(const rp_feed *feed, const rp_press *press);

// Writes the gallery's newest snapshot to the press's buffer, and returns its size: 0 during a
// pause. The head comes with its report, its body and its companion; `team` is the player's.
size_t rp_feed_write(rp_feed *feed, rp_press *press, rp_snapshot_head head, uint32_t team);

// Sends what that has written.
void rp_press_send(rp_press *press, size_t size, const rp_outlet *outlet, uint32_t connection);

// What the snapshots since the last call have held. Each one that was written must have been sent.
rp_field_totals rp_press_take_ledger(rp_press *press);

#endif
