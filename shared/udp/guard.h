// Decides who gets one of a listener's slots, how much each may send, and when a slot is taken
// back.
#ifndef RP_UDP_GUARD_H
#define RP_UDP_GUARD_H

#include "udp/endpoint.h"

typedef struct {
    double datagrams; // what the peer may still send
    double commands;
    double bytes;
    double refilled_at;
    double active_at;       // when it asked for the slot, or was last known to be connected
    rp_close_reason reason; // what it is told if the slot is taken back
} rp_guard_record;

typedef struct {
    rp_endpoint *endpoint;
    rp_guard_record *records; // one for each slot
    double now;
    double swept_at;
    bool is_stopping;
} rp_guard;

// An endpoint's `admit`, whose context is the guard.
bool rp_guard_admit(void *context, const rp_datagram *datagram);

// Sets the time, and ends the handshakes and goodbyes that have taken too long.
void rp_guard_advance(rp_guard *guard, double now);

#endif
