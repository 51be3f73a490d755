// What both ends must agree on to read each other's packets. docs/protocol.md describes them.
#ifndef RP_NET_WIRE_H
#define RP_NET_WIRE_H

#include "base/bits.h"
#include "character/turn.h"

enum {
    RP_PROTOCOL_VERSION = 1,
    // Rises whenever the same game and input would give another state.
    RP_RULES_VERSION = 1,

    RP_SNAPSHOTS_IN_SECOND = 30,
    RP_SNAPSHOT_RING = 32,
    RP_MAX_BASELINE_AGE = 30,
    RP_SILENCE_SECONDS = 10,
    RP_SLOT_ORDER = 6,
    RP_GENERATION_ORDER = 3,

    // For a writer that is to fill a whole packet.
    RP_PACKET_BUFFER_BYTES = RP_MAX_PACKET_BYTES + RP_WRITER_SLACK_BYTES,
};

typedef struct {
    const rp_game *game;
    uint32_t slot_count;
    uint32_t tick_rate;
    uint32_t interval; // ticks; a snapshot's number times this is its tick
} rp_wire;

static inline rp_wire rp_wire_of(const rp_game *game, uint32_t slot_count, uint32_t tick_rate) {
    uint32_t interval = (tick_rate + RP_SNAPSHOTS_IN_SECOND / 2) / RP_SNAPSHOTS_IN_SECOND;
    return (rp_wire){game, slot_count, tick_rate, interval};
}

static inline void rp_write_index(rp_writer *writer, uint32_t index, uint32_t count) {
    rp_write_bits(writer, index, rp_bits_for(count));
}

static inline void rp_write_actor_id(rp_writer *writer, rp_actor_id actor) {
    rp_write_number(writer, actor & 0xffffU, RP_SLOT_ORDER);
    if (actor != 0) {
        rp_write_number(writer, actor >> 16, RP_GENERATION_ORDER);
    }
}

static inline rp_actor_id rp_read_actor_id(rp_reader *reader) {
    uint32_t low = rp_read_number(reader, RP_SLOT_ORDER) & 0xffffU;
    return low != 0 ? low | rp_read_number(reader, RP_GENERATION_ORDER) << 16 : 0;
}

// Wraps rather than overflows, whatever the packet says.
static inline int32_t rp_read_sum(rp_reader *reader, int32_t before, uint32_t order) {
    return (int32_t)((uint32_t)before + (uint32_t)rp_read_signed(reader, order));
}

// Fails the reader unless the condition holds.
static inline bool rp_require(rp_reader *reader, bool condition) {
    reader->failed |= !condition;
    return !reader->failed;
}

// A flag after all else is written only if it is set, since padding is zeros.
static inline bool rp_read_trailing_flag(rp_reader *reader) {
    return (rp_peek_bits(reader) & 1) != 0 && rp_read_flag(reader);
}

// Whether all was read, and nothing but padding is left.
static inline bool rp_read_to_end(const rp_reader *reader) {
    return !reader->failed && reader->size_bits - reader->position < 8;
}

// The latest number that is not above `ceiling` and has these low bits.
static inline uint32_t rp_widen(uint32_t low_bits, uint32_t bit_count, uint32_t ceiling) {
    return ceiling - ((ceiling - low_bits) & ((1U << bit_count) - 1));
}

#endif
