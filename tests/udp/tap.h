// A relay on loopback between one client and a server, which keeps all that passes, and can lose
// datagrams or slip in its own. To each end it is the other's address.
#ifndef RP_TESTS_UDP_TAP_H
#define RP_TESTS_UDP_TAP_H

#include "base/memory.h"
#include "udp/raw.h"

typedef struct {
    raw_datagram datagram;
    bool is_up;
} tapped_datagram;

typedef struct {
    raw_client far_side; // towards the server
    raw_client near_side;
    rp_address client; // the last that was heard from
    RP_LIST(tapped_datagram) seen;
    uint32_t sealed_to_lose; // of those on their way down
} udp_tap;

udp_tap tap_open(rp_address server);
void tap_close(udp_tap *tap);

// For the client to dial.
rp_address tap_address(const udp_tap *tap);

// Passes on what is waiting. Always true, so that it can be part of a condition.
bool tap_relay(udp_tap *tap);
void tap_inject(const udp_tap *tap, bool is_up, const void *bytes, size_t size);

// Whether any datagram has had these bytes in it.
bool tap_has_seen(const udp_tap *tap, const void *bytes, size_t size);

// Sends to both ends a goodbye in the clear for each of ENet's sessions in the first slot, and
// every datagram so far: as it was, altered, and back to its own sender.
void tap_meddle(udp_tap *tap);

#endif
