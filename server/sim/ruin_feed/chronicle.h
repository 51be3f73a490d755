// What all the clients of a session are told of its ruin from: the last breaks, the resting pieces
// in the order in which they came to rest, and the pieces that are awake.
#ifndef RP_SIM_RUIN_FEED_CHRONICLE_H
#define RP_SIM_RUIN_FEED_CHRONICLE_H

#include "net/ruin_news.h"

enum { RP_CHRONICLE_BREAKS = 4096 };

typedef struct {
    rp_break change;
    uint32_t tick;
} rp_noted_break;

typedef struct {
    const rp_piece *piece;
    uint32_t formed_after; // so many breaks; a client that has those has this piece
    bool is_resting;       // as of the last review
    uint32_t index;        // among the sleepers or the movers
} rp_noted_piece;

typedef struct {
    rp_noted_piece *noted; // NULL once it has woken or ended
    uint32_t serial;
    uint32_t tick;
    rp_resting_pose rest;
} rp_sleeper;

// It keeps its index while it is awake.
typedef struct {
    rp_noted_piece *noted; // NULL in a place that is free
    uint32_t next_free;
    uint32_t site;
    uint32_t formed_after;
    uint32_t woke_at; // these two are snapshots
    uint32_t jolted_at;
    rp_vec3 centre;
    rp_vec3 velocity;
    float fall;
    float radius;
    float weight; // by its size and speed
    uint32_t bit_count;
    uint8_t bytes[RP_MAX_RUIN_NEWS_BITS / 8 + RP_WRITER_SLACK_BYTES]; // its motion
} rp_mover;

// It is ready when zeroed, and without a ruin does nothing.
typedef struct {
    const rp_ruin *ruin;
    const rp_wire *wire;
    rp_pool pool;
    uint32_t number; // of the snapshot that it was last reviewed for
    uint32_t era;
    bool has_ground_changed;

    rp_noted_break *breaks; // a ring
    uint32_t break_count;   // in this era
    uint32_t broken_site;   // any one
    rp_noted_piece ***by_site_and_leaf;

    rp_sleeper *sleepers; // by rising serial
    uint32_t sleeper_count;
    uint32_t next_serial;

    rp_mover *movers;
    uint32_t mover_count; // with the free places
    uint32_t awake_count;
    uint32_t first_free; // if those two differ
    uint8_t *ranks;      // scratch, one for each mover
} rp_chronicle;

// `ruin` may be NULL. What happens in it must reach the listener.
void rp_chronicle_open(rp_chronicle *chronicle, const rp_ruin *ruin, const rp_wire *wire);
void rp_chronicle_release(rp_chronicle *chronicle);
rp_ruin_listener rp_chronicle_listener(rp_chronicle *chronicle);

// Before each round of snapshots: notes which pieces have come to rest or woken, and how they move.
void rp_chronicle_review(rp_chronicle *chronicle, uint32_t number);

// Returns the block, which may be NULL, with room for `size` bytes. What is new is zeroed.
void *rp_chronicle_grow(rp_chronicle *chronicle, void *block, size_t size);

#endif
