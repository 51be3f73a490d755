// An ENet host that speaks in lanes and arrivals: what the dialer and the listener have in common.
#ifndef RP_UDP_ENDPOINT_H
#define RP_UDP_ENDPOINT_H

#include "base/memory.h"
#include "base/transport.h"
#include "udp/address.h"
#include "udp/datagram.h"

typedef struct {
    uint32_t slot_count;
    size_t max_waiting_bytes; // received from one peer, and not yet polled
    bool believes_reasons;    // otherwise every goodbye is RP_CLOSE_LEFT

    // Sees every datagram, and returns whether ENet may have it if it is sound.
    bool (*admit)(void *context, const rp_datagram *datagram);
    void *context;
} rp_endpoint_options;

typedef struct {
    bool is_open; // as far as the user of the endpoint has been told
    size_t backlog_bytes;
} rp_endpoint_slot;

typedef struct {
    rp_arrival arrival;
    ENetPacket *packet; // NULL for a packet that is in `copies`
    uint32_t copy_offset;
} rp_endpoint_event;

// Must not move while it is open.
typedef struct {
    rp_endpoint_options options;
    ENetHost *host;
    rp_endpoint_slot *slots;
    RP_LIST(rp_endpoint_event) events;
    RP_LIST(uint8_t) copies;
    uint32_t next_event;
    uint32_t round_cost; // in datagrams
    bool is_round_over;
    uint32_t hastened_at; // on ENet's clock
} rp_endpoint;

// Leaves the socket unbound. On failure there is nothing to release, and errno has the cause.
bool rp_endpoint_open(rp_endpoint *endpoint, const rp_endpoint_options *options);
void rp_endpoint_release(rp_endpoint *endpoint);

// A round of calls reads the socket until it is empty or a budget is spent, and ends with false.
bool rp_endpoint_poll(rp_endpoint *endpoint, rp_arrival *arrival);

void rp_endpoint_send(rp_endpoint *endpoint, uint32_t connection, rp_lane lane,
                      const uint8_t *bytes, size_t size);
void rp_endpoint_flush(rp_endpoint *endpoint);

// Drops what is queued for a connected peer, and tells both it and the user of the endpoint why.
void rp_endpoint_expel(rp_endpoint *endpoint, ENetPeer *peer, rp_close_reason reason);

static inline ENetAddress rp_endpoint_address(rp_address address) {
    return (ENetAddress){.host = ENET_HOST_TO_NET_32(address.host), .port = address.port};
}

#endif
