// An ENet host that speaks in lanes and arrivals: what the dialer and the listener have in common.
#ifndef RP_UDP_ENDPOINT_H
#define RP_UDP_ENDPOINT_H

#include "base/memory.h"
#include "base/transport.h"
#include "udp/address.h"
#include "udp/counts.h"
#include "udp/datagram.h"
#include "udp/handshake.h"
#include "udp/slots.h"

typedef enum {
    RP_GREETING_JUNK,
    RP_GREETING_HANDLED,
    RP_GREETING_ACCEPTED // with rp_endpoint_accept
} rp_greeting_outcome;

typedef struct {
    uint32_t slot_count;
    size_t max_waiting_bytes; // received from one peer, and not yet polled
    uint8_t *request;         // a client's, to send until it has a slot; NULL for a server

    // The first sees every datagram that is not sealed. The second sees every one that is truly
    // from a peer, and returns whether it counts if it is sound.
    rp_greeting_outcome (*greet)(void *context, rp_address sender, const uint8_t *bytes,
                                 size_t size);
    bool (*admit)(void *context, const rp_datagram *datagram);
    void *context;
} rp_endpoint_options;

typedef struct {
    rp_arrival arrival;
    ENetPacket *packet; // NULL for a packet that is in `copies`
    uint32_t copy_offset;
} rp_endpoint_event;

// Must not move while it is open.
typedef struct {
    rp_endpoint_options options;
    ENetHost *host;
    rp_slots slots;
    rp_wire_counts counts;
    RP_LIST(rp_endpoint_event) events;
    RP_LIST(uint8_t) copies;
    uint32_t next_event;
    uint32_t round_cost; // in datagrams
    bool is_round_over;
    uint32_t hastened_at;                // on ENet's clock
    uint8_t sealed[RP_MAX_SEALED_BYTES]; // the datagram that is being sent
} rp_endpoint;

// Leaves the socket unbound. A failure leaves nothing to release, and rp_socket_error says why.
bool rp_endpoint_open(rp_endpoint *endpoint, const rp_endpoint_options *options);
void rp_endpoint_release(rp_endpoint *endpoint);

// How a connection begins: at a client's end, and at a server's in the first slot that is unused.
ENetPeer *rp_endpoint_connect(rp_endpoint *endpoint, rp_address server,
                              const rp_agreement *agreement);
void rp_endpoint_accept(rp_endpoint *endpoint, ENetPeer *unused, const rp_agreement *agreement);

// A round of calls reads the socket until it is empty or a budget is spent, and ends with false.
bool rp_endpoint_poll(rp_endpoint *endpoint, rp_arrival *arrival);

void rp_endpoint_send(rp_endpoint *endpoint, uint32_t connection, rp_lane lane,
                      const uint8_t *bytes, size_t size);
void rp_endpoint_send_plain(rp_endpoint *endpoint, rp_address address, const uint8_t *bytes,
                            size_t size);
void rp_endpoint_flush(rp_endpoint *endpoint);

// Drops what is queued for a connected peer, and tells both it and the user of the endpoint why.
void rp_endpoint_expel(rp_endpoint *endpoint, ENetPeer *peer, rp_close_reason reason);

static inline ENetAddress rp_endpoint_address(rp_address address) {
    return (ENetAddress){.host = ENET_HOST_TO_NET_32(address.host), .port = address.port};
}

static inline rp_address rp_address_of_enet(ENetAddress address) {
    return (rp_address){.host = ENET_NET_TO_HOST_32(address.host), .port = address.port};
}

static inline bool rp_endpoint_is_client(const rp_endpoint *endpoint) {
    return endpoint->options.request != NULL;
}

// On the wire, a connection goes by the server's number for it.
static inline uint32_t rp_endpoint_own_slot(const rp_endpoint *endpoint, uint32_t number) {
    return rp_endpoint_is_client(endpoint) ? 0 : number;
}

#endif
