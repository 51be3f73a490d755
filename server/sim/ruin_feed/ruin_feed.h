// How far one client has been told of the ruin, and its next parcel.
//
// All news of a ruin is true when it is sent, and harmless when it is repeated. A piece is spoken
// of only to a client that has the breaks which formed it, and only while it lasts, so both sides
// mean the same piece.
#ifndef RP_SIM_RUIN_FEED_RUIN_FEED_H
#define RP_SIM_RUIN_FEED_RUIN_FEED_H

#include "sim/ruin_feed/chronicle.h"

// What a client has at least.
typedef struct {
    uint32_t era;
    uint32_t break_count; // once the survey is over
    uint32_t serial;      // of the next sleeper
    uint32_t caught_up_serial;
    uint32_t survey_site;
    uint32_t survey_place;
    uint32_t survey_break_count; // that there had been when the survey ended
    uint32_t parcel_count;       // that have led to it
    bool is_surveying;
    bool has_begun;
} rp_bookmark;

// It is ready when zeroed.
typedef struct {
    rp_bookmark known;    // from acknowledgements
    rp_bookmark sent;     // if every parcel arrives
    uint32_t sent_at;     // the snapshot of the last parcel; 0 after that is known to be of no use
    uint32_t chain_start; // the last snapshot whose parcel needed no other
    bool has_lost_basis;
    uint32_t streak; // parcels that the client has used since then
    struct rp_parcel_receipt *receipts;
    uint32_t *motions_sent_at; // a snapshot for each mover
} rp_ruin_feed;

void rp_ruin_feed_release(rp_ruin_feed *feed, rp_chronicle *chronicle);

// For rising numbers.
void rp_ruin_feed_acknowledge(rp_ruin_feed *feed, uint32_t number, bool lacks_basis);

static inline bool rp_ruin_feed_has_news(const rp_ruin_feed *feed, const rp_chronicle *chronicle) {
    const rp_bookmark *known = &feed->known;
    return chronicle->ruin != NULL &&
           (!known->has_begun || known->is_surveying || known->era != chronicle->era ||
            known->break_count != chronicle->break_count ||
            known->serial != chronicle->next_serial || chronicle->awake_count > 0);
}

// About how much of that the parcel should be left, whatever else there is to tell.
uint32_t rp_ruin_feed_claim_bits(const rp_ruin_feed *feed, const rp_chronicle *chronicle);

// For a feed that has news. `position` is the player's.
void rp_ruin_feed_write(rp_ruin_feed *feed, rp_chronicle *chronicle, rp_vec3 position,
                        rp_writer *writer);

#endif
