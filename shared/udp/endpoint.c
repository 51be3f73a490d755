#include "udp/endpoint.h"

#include "base/heap.h"
#include "base/scalar.h"
#include "udp/envelope.h"
#include "udp/ration.h"
#include "udp/sockets.h"

#include <assert.h>
#include <string.h>

enum {
    TIMEOUT_MS = RP_TIMEOUT_SECONDS * 1000,
    // Pings only back that limit up. At ENet's pace, they and their acknowledgements would be an
    // eighth of the datagrams that a server sends.
    PING_INTERVAL_MS = 2000,

    // So that a peer that has stalled is not sent its whole window in every tick.
    LEAST_RESEND_CAP_MS = 200,
    HANDSHAKE_RESEND_MS = 250,
    HASTEN_INTERVAL_MS = 100,

    ROUND_DATAGRAMS = 4096,
    ROUND_DATAGRAMS_FOR_SLOT = 8,
    // A call that reads nothing still walks every slot.
    SERVICE_COST_DATAGRAMS = 16,
    MAX_FLUSH_ATTEMPTS = 16,
};

static void configure(ENetPeer *peer) {
    // With any deceleration, jitter alone makes ENet discard unsequenced packets.
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_SCALE, 0);
    enet_peer_timeout(peer, 0, TIMEOUT_MS, TIMEOUT_MS);
    enet_peer_ping_interval(peer, PING_INTERVAL_MS);
}

static rp_close_reason reason_of(const rp_endpoint *endpoint, uint32_t data) {
    if (data == 0) {
        return RP_CLOSE_TIMED_OUT;
    }
    if (!rp_endpoint_is_client(endpoint)) {
        return RP_CLOSE_LEFT;
    }
    return data < RP_CLOSE_REASON_END ? (rp_close_reason)data : RP_CLOSE_BAD_PACKET;
}

static void destroy_packet(void *packet) {
    enet_packet_destroy(packet);
}

static void keep_event(rp_endpoint *endpoint, const ENetEvent *event) {
    rp_endpoint_event kept = {.arrival.connection = event->peer->incomingPeerID};
    if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        kept.packet = event->packet;
        kept.arrival.kind = RP_ARRIVAL_PACKET;
        kept.arrival.lane = (rp_lane)event->channelID;
        kept.arrival.size = event->packet->dataLength;
    } else if (event->type == ENET_EVENT_TYPE_CONNECT) {
        kept.arrival.kind = RP_ARRIVAL_OPENED;
        configure(event->peer);
    } else {
        kept.arrival.kind = RP_ARRIVAL_CLOSED;
        kept.arrival.reason = reason_of(endpoint, event->data);
    }
    rp_undo undo;
    rp_undo_begin(&undo, destroy_packet, kept.packet);
    *RP_LIST_PUSH(endpoint->events) = kept;
    rp_undo_end(&undo);
}

static void keep_waiting_events(rp_endpoint *endpoint) {
    for (ENetEvent event; enet_host_check_events(endpoint->host, &event) > 0;) {
        keep_event(endpoint, &event);
    }
}

static void forget_events(rp_endpoint *endpoint) {
    for (uint32_t i = 0; i < endpoint->events.count; i++) {
        enet_packet_destroy(endpoint->events.items[i].packet);
    }
    endpoint->events.count = 0;
    endpoint->copies.count = 0;
    endpoint->next_event = 0;
}

static void keep_state(rp_endpoint *endpoint, const ENetPeer *sender, const uint8_t *bytes,
                       size_t size) {
    // So that it does not overtake a message that came first.
    keep_waiting_events(endpoint);
    uint32_t offset = endpoint->copies.count;
    RP_LIST_RESERVE(endpoint->copies, offset + size);
    memcpy(endpoint->copies.items + offset, bytes, size);
    endpoint->copies.count += (uint32_t)size;
    *RP_LIST_PUSH(endpoint->events) = (rp_endpoint_event){
        .arrival = {.kind = RP_ARRIVAL_PACKET,
                    .connection = sender->incomingPeerID,
                    .lane = RP_LANE_STATE,
                    .size = size},
        .copy_offset = offset,
    };
}

// The peer that has that slot and the address of what was just received, or NULL.
static ENetPeer *find_sender(const ENetHost *host, uint32_t slot) {
    if (slot >= host->peerCount) {
        return NULL;
    }
    ENetPeer *peer = &host->peers[slot];
    bool is_live =
        peer->state != ENET_PEER_STATE_DISCONNECTED && peer->state != ENET_PEER_STATE_ZOMBIE;
    bool is_its_address = peer->address.host == host->receivedAddress.host &&
                          peer->address.port == host->receivedAddress.port;
    return is_live && is_its_address ? peer : NULL;
}

// Returns whether ENet is to see it. Nobody is blamed for a datagram before its seal is checked.
static bool take_sealed(rp_endpoint *endpoint, rp_seal_label label) {
    const ENetHost *host = endpoint->host;
    uint32_t slot = rp_endpoint_own_slot(endpoint, label.slot);
    ENetPeer *sender = find_sender(host, slot);
    uint8_t plain[RP_MAX_SEALED_BYTES];
    if (sender == NULL || host->receivedDataLength > RP_MAX_SEALED_BYTES ||
        !rp_seal_unwrap(&endpoint->slots.items[slot].seal, host->receivedData,
                        host->receivedDataLength, plain)) {
        endpoint->counts.junk_datagrams++;
        return false;
    }
    size_t size = host->receivedDataLength - RP_SEAL_BYTES;
    rp_datagram datagram = rp_datagram_inspect(sender, label.kind, plain, size);
    if (!endpoint->options.admit(endpoint->options.context, &datagram) || !datagram.is_sound) {
        return false;
    }
    if (label.kind == RP_SEALED_STATE) {
        if (sender->state == ENET_PEER_STATE_CONNECTED) {
            keep_state(endpoint, sender, plain, size);
        }
        return false;
    }
    // On a goodbye, ENet throws away the packets that it has received but not yet handed over.
    if (datagram.has_goodbye) {
        keep_waiting_events(endpoint);
    }
    rp_envelope_deliver(sender, plain, size);
    return true;
}

// ENet goes on with the datagram if this gives 0.
static int ENET_CALLBACK intercept(ENetHost *host, ENetEvent *event) {
    (void)event;
    rp_endpoint *endpoint = host->compressor.context;
    endpoint->counts.datagrams_received++;
    endpoint->counts.bytes_received += host->receivedDataLength;
    rp_seal_label label;
    if (rp_seal_read_label(host->receivedData, host->receivedDataLength, &label)) {
        return !take_sealed(endpoint, label);
    }
    rp_greeting_outcome outcome = endpoint->options.greet(
        endpoint->options.context, rp_address_of_enet(host->receivedAddress), host->receivedData,
        host->receivedDataLength);
    endpoint->counts.junk_datagrams += outcome == RP_GREETING_JUNK;
    return outcome != RP_GREETING_ACCEPTED;
}

static void destroy_host(void *host) {
    enet_host_destroy(host);
    enet_deinitialize();
}

bool rp_endpoint_open(rp_endpoint *endpoint, const rp_endpoint_options *options) {
    if (enet_initialize() != 0) {
        return false;
    }
    ENetHost *host = enet_host_create(NULL, 1, RP_LANE_COUNT, 0, 0);
    if (host == NULL) {
        enet_deinitialize();
        return false;
    }
    // ENet allows it, and an answer to a forged address could then go to a whole network.
    enet_socket_set_option(host->socket, ENET_SOCKOPT_BROADCAST, 0);
    host->mtu = RP_DATAGRAM_MTU;
    host->maximumPacketSize = RP_MAX_PACKET_BYTES;
    host->maximumWaitingData = options->max_waiting_bytes;
    host->intercept = intercept;
    host->checksum = rp_envelope_close;
    // A host has no pointer for its user, and a compressor without functions is never called.
    host->compressor.context = endpoint;
    *endpoint = (rp_endpoint){.options = *options, .host = host};
    rp_undo undo;
    rp_undo_begin(&undo, destroy_host, host);
    rp_slots_open(&endpoint->slots, host, options->slot_count);
    rp_undo_end(&undo);
    return true;
}

void rp_endpoint_release(rp_endpoint *endpoint) {
    forget_events(endpoint);
    rp_slots_release(&endpoint->slots);
    destroy_host(endpoint->host);
    rp_free(endpoint->events.items);
    rp_free(endpoint->copies.items);
}

ENetPeer *rp_endpoint_connect(rp_endpoint *endpoint, rp_address server,
                              const rp_agreement *agreement) {
    rp_slots_extend(&endpoint->slots);
    // A refusal must be reported although nothing was opened before it.
    endpoint->slots.items[0] = (rp_slot){
        .is_open = true, .seal = {.sending_key = agreement->up, .receiving_key = agreement->down}};
    ENetAddress address = rp_endpoint_address(server);
    ENetPeer *peer = enet_host_connect(endpoint->host, &address, RP_LANE_COUNT, 0);
    peer->connectID = agreement->connect_id;
    return peer;
}

void rp_endpoint_accept(rp_endpoint *endpoint, ENetPeer *unused, const rp_agreement *agreement) {
    endpoint->slots.items[unused->incomingPeerID].seal =
        (rp_seal){.sending_key = agreement->down, .receiving_key = agreement->up};
    rp_envelope_deliver_greeting(unused, agreement->connect_id);
}

// ENet also stops reading after 256 datagrams, at an empty or oversized one, and when a send fails.
// Only the error tells those from an empty socket.
static void read_socket(rp_endpoint *endpoint) {
    ENetEvent event;
    endpoint->host->totalReceivedPackets = 0;
    rp_socket_clear_error();
    int status = enet_host_service(endpoint->host, &event, 0);
    bool is_drained = rp_socket_error() == EWOULDBLOCK;
    if (status > 0) {
        keep_event(endpoint, &event);
    }
    keep_waiting_events(endpoint);

    uint32_t budget =
        ROUND_DATAGRAMS + ROUND_DATAGRAMS_FOR_SLOT * (uint32_t)endpoint->host->peerCount;
    endpoint->round_cost += SERVICE_COST_DATAGRAMS + endpoint->host->totalReceivedPackets;
    endpoint->is_round_over = is_drained || endpoint->round_cost >= budget;
}

static const uint8_t *bytes_of(const rp_endpoint *endpoint, const rp_endpoint_event *event) {
    if (event->arrival.kind != RP_ARRIVAL_PACKET) {
        return NULL;
    }
    return event->packet != NULL ? event->packet->data
                                 : endpoint->copies.items + event->copy_offset;
}

static bool take_event(rp_endpoint *endpoint, rp_arrival *arrival) {
    while (endpoint->next_event < endpoint->events.count) {
        const rp_endpoint_event *event = &endpoint->events.items[endpoint->next_event++];
        const rp_arrival *next = &event->arrival;
        rp_slot *slot = &endpoint->slots.items[next->connection];
        if (slot->is_open || next->kind == RP_ARRIVAL_OPENED) {
            slot->is_open = next->kind != RP_ARRIVAL_CLOSED;
            *arrival = *next;
            arrival->bytes = bytes_of(endpoint, event);
            return true;
        }
    }
    forget_events(endpoint);
    return false;
}

// Every event is handed over before the next read, and a handshake takes two reads. So a slot never
// holds a new connected peer while the user still takes it for the old one.
bool rp_endpoint_poll(rp_endpoint *endpoint, rp_arrival *arrival) {
    while (!take_event(endpoint, arrival)) {
        if (endpoint->is_round_over) {
            endpoint->is_round_over = false;
            endpoint->round_cost = 0;
            return false;
        }
        read_socket(endpoint);
    }
    return true;
}

static void ENET_CALLBACK leave_backlog(ENetPacket *packet) {
    rp_slot *slot = packet->userData;
    slot->backlog_bytes -= packet->dataLength + RP_BACKLOG_OVERHEAD_BYTES;
}

void rp_endpoint_send_plain(rp_endpoint *endpoint, rp_address address, const uint8_t *bytes,
                            size_t size) {
    ENetAddress receiver = rp_endpoint_address(address);
    ENetBuffer buffer = {.data = (void *)bytes, .dataLength = size};
    enet_socket_send(endpoint->host->socket, &receiver, &buffer, 1);
    endpoint->counts.datagrams_sent++;
    endpoint->counts.bytes_sent += size;
}

// Nearly every datagram is one input or one snapshot. ENet would add ten bytes to it, allocate
// three times at each end, and do no more than drop repeats, as the seal does.
static void send_at_once(rp_endpoint *endpoint, const ENetPeer *peer, const uint8_t *bytes,
                         size_t size) {
    rp_seal *seal = &endpoint->slots.items[peer->incomingPeerID].seal;
    rp_seal_label label = {RP_SEALED_STATE, peer->outgoingPeerID};
    rp_endpoint_send_plain(endpoint, rp_address_of_enet(peer->address), endpoint->sealed,
                           rp_seal_wrap(seal, label, bytes, size, endpoint->sealed));
}

void rp_endpoint_send(rp_endpoint *endpoint, uint32_t connection, rp_lane lane,
                      const uint8_t *bytes, size_t size) {
    assert(connection < endpoint->slots.prepared_count && lane < RP_LANE_COUNT);
    assert(size >= 1 && size <= RP_MAX_PACKET_BYTES);
    ENetPeer *peer = &endpoint->host->peers[connection];
    rp_slot *slot = &endpoint->slots.items[connection];
    bool is_reliable = lane != RP_LANE_STATE;
    // While ENet has something of its own to send, the two can share a datagram.
    if (!is_reliable && peer->state == ENET_PEER_STATE_CONNECTED && slot->backlog_bytes == 0 &&
        enet_list_empty(&peer->acknowledgements)) {
        send_at_once(endpoint, peer, bytes, size);
        return;
    }
    ENetPacket *packet = enet_packet_create(
        bytes, size, is_reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED);
    if (enet_peer_send(peer, (uint8_t)lane, packet) != 0) {
        enet_packet_destroy(packet);
        return;
    }
    if (is_reliable) {
        packet->userData = slot;
        packet->freeCallback = leave_backlog;
        slot->backlog_bytes += size + RP_BACKLOG_OVERHEAD_BYTES;
        if (slot->backlog_bytes > RP_MAX_BACKLOG_BYTES) {
            rp_endpoint_expel(endpoint, peer, RP_CLOSE_TOO_SLOW);
        }
    }
}

// ENet doubles its wait each time that a packet is lost. Among the many of a download one is lost
// again and again, and holds up its lane until the silence is taken for a time-out.
static void hasten_resends(ENetPeer *peer) {
    uint32_t cap = peer->state != ENET_PEER_STATE_CONNECTED
                       ? HANDSHAKE_RESEND_MS
                       : rp_max_u32(peer->roundTripTime + 2 * peer->roundTripTimeVariance,
                                    LEAST_RESEND_CAP_MS);
    ENetList *sent = &peer->sentReliableCommands;
    for (ENetListIterator node = enet_list_begin(sent); node != enet_list_end(sent);
         node = enet_list_next(node)) {
        ENetOutgoingCommand *command = (ENetOutgoingCommand *)node;
        command->roundTripTimeout = rp_min_u32(command->roundTripTimeout, cap);
        peer->nextTimeout = peer->host->serviceTime;
    }
}

static void hasten_all_resends(rp_endpoint *endpoint) {
    ENetHost *host = endpoint->host;
    if (host->serviceTime - endpoint->hastened_at < HASTEN_INTERVAL_MS) {
        return;
    }
    endpoint->hastened_at = host->serviceTime;
    for (ENetPeer *peer = host->peers; peer < host->peers + host->peerCount; peer++) {
        if (peer->state == ENET_PEER_STATE_CONNECTED || peer->state == ENET_PEER_STATE_CONNECTING ||
            peer->state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT) {
            hasten_resends(peer);
        }
    }
}

// A send that fails ends ENet's pass, unreported, and the later slots must not wait for that.
void rp_endpoint_flush(rp_endpoint *endpoint) {
    hasten_all_resends(endpoint);
    for (int attempt = 0; attempt < MAX_FLUSH_ATTEMPTS; attempt++) {
        rp_socket_clear_error();
        enet_host_flush(endpoint->host);
        if (rp_socket_error() == 0 || rp_socket_error() == EWOULDBLOCK) {
            return;
        }
    }
}

void rp_endpoint_expel(rp_endpoint *endpoint, ENetPeer *peer, rp_close_reason reason) {
    if (peer->state != ENET_PEER_STATE_CONNECTED) {
        return;
    }
    enet_peer_disconnect(peer, reason);
    *RP_LIST_PUSH(endpoint->events) = (rp_endpoint_event){
        .arrival = {.kind = RP_ARRIVAL_CLOSED,
                    .connection = peer->incomingPeerID,
                    .reason = reason},
    };
}
