// Decides which of a listener's slots a newcomer gets, how much each may send, and when a slot is
// taken back.
#ifndef RP_UDP_GUARD_H
#define RP_UDP_GUARD_H

#include "udp/endpoint.h"
#include "udp/ration.h"
#include "udp/tickets.h"

typedef struct {
    rp_ration ration;
    double active_at;       // when it asked for the slot, or was last known to be connected
    rp_close_reason reason; // what it is told if the slot is taken back
    rp_ticket ticket;
} rp_guard_record;

typedef struct {
    rp_endpoint *endpoint;
    RP_LIST(rp_guard_record) records; // one for each slot that has been used
    double now;
    double swept_at;
    bool is_stopping;
} rp_guard;

typedef struct {
    ENetPeer *peer; // with a fresh record; or NULL
    bool is_full;   // otherwise, one may soon be free
} rp_slot_offer;

static inline rp_guard_record *rp_guard_record_of(const rp_guard *guard, const ENetPeer *peer) {
    return &guard->records.items[peer->incomingPeerID];
}

// Whether a datagram that is truly from a peer is within its limits. If not, the peer is closed.
bool rp_guard_admit(rp_guard *guard, const rp_datagram *datagram);

rp_slot_offer rp_guard_find_slot(rp_guard *guard, rp_address sender);
uint32_t rp_guard_count_connections(const rp_guard *guard, uint32_t host);

// Sets the time, and ends the handshakes and goodbyes that have taken too long.
void rp_guard_advance(rp_guard *guard, double now);

#endif
