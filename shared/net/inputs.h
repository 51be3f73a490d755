// The packet that a client sends each tick: its last few inputs, and every command that the server
// has not yet run.
#ifndef RP_NET_INPUTS_H
#define RP_NET_INPUTS_H

#include "net/wire.h"

enum { RP_MAX_INPUTS_IN_PACKET = 15, RP_LOST_COUNT_BITS = 3 };

typedef struct {
    uint32_t newest_tick;
    uint32_t acknowledged; // the newest snapshot's number
    bool lacks_basis;      // of that snapshot's parcel: see ruin_news.h
    uint32_t lost_count;   // of the snapshots before that; only the low RP_LOST_COUNT_BITS travel
    bool wants_hit_tests;
    bool has_forecast;
    uint32_t forecast; // the fingerprint of the body, in the last snapshot up to the newest tick
    uint32_t control_count;
    uint32_t command_count;
    rp_controls controls[RP_MAX_INPUTS_IN_PACKET]; // newest first, one for each tick
    rp_command commands[RP_MAX_PENDING_COMMANDS];  // oldest first, numbered without a gap
} rp_input_packet;

// The buffer has RP_PACKET_BUFFER_BYTES. Returns the size.
size_t rp_inputs_write(const rp_wire *wire, const rp_input_packet *packet, uint8_t *buffer);

// Reads no further, and so does not depend on the game.
uint32_t rp_inputs_acknowledged(const rp_wire *wire, const uint8_t *bytes, size_t size);

// Whatever it accepts is safe to run. Of the inputs up to `known_tick`, unless that is 0, it reads
// only the packet's newest.
bool rp_inputs_read_after(const rp_wire *wire, rp_input_packet *packet, const uint8_t *bytes,
                          size_t size, uint32_t known_tick);

static inline bool rp_inputs_read(const rp_wire *wire, rp_input_packet *packet,
                                  const uint8_t *bytes, size_t size) {
    return rp_inputs_read_after(wire, packet, bytes, size, 0);
}

#endif
