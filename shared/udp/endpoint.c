#include "udp/endpoint.h"

#include "base/scalar.h"

#include <assert.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    // Above the session's own limit on silence, which therefore decides.
    TIMEOUT_MS = 15000,
    // Pings only back that limit up. At ENet's pace, they and their acknowledgements would be an
    // eighth of the datagrams that a server sends.
    PING_INTERVAL_MS = 2000,

    // So that a peer that has stalled is not sent its whole window in every tick.
    LEAST_RESEND_CAP_MS = 200,
    HASTEN_INTERVAL_MS = 100,

    MAX_BACKLOG_BYTES = 512 << 10,
    // So that a backlog of tiny packets is bounded too.
    PACKET_OVERHEAD_BYTES = 64,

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
    if (!endpoint->options.believes_reasons) {
        return RP_CLOSE_LEFT;
    }
    return data < RP_CLOSE_REASON_END ? (rp_close_reason)data : RP_CLOSE_BAD_PACKET;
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
    *RP_LIST_PUSH(endpoint->events) = kept;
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

// Nearly every datagram is one input or one snapshot, for which ENet would allocate three times and
// do no more than drop repeats. It must still see a packet that moves its window of numbers on, or
// it would come to take those that share a datagram for old ones.
static bool can_bypass_enet(const rp_datagram *datagram) {
    if (datagram->state == NULL || datagram->command_count != 1) {
        return false;
    }
    uint32_t number = ENET_NET_TO_HOST_16(datagram->state->unsequencedGroup);
    uint32_t window = number - number % ENET_PEER_UNSEQUENCED_WINDOW_SIZE;
    return datagram->sender->state == ENET_PEER_STATE_CONNECTED &&
           window == datagram->sender->incomingUnsequencedGroup;
}

static void keep_copy(rp_endpoint *endpoint, const rp_datagram *datagram) {
    uint32_t offset = endpoint->copies.count;
    uint32_t size = ENET_NET_TO_HOST_16(datagram->state->dataLength);
    RP_LIST_RESERVE(endpoint->copies, offset + size);
    memcpy(endpoint->copies.items + offset, datagram->state + 1, size);
    endpoint->copies.count += size;
    *RP_LIST_PUSH(endpoint->events) = (rp_endpoint_event){
        .arrival = {.kind = RP_ARRIVAL_PACKET,
                    .connection = datagram->sender->incomingPeerID,
                    .lane = RP_LANE_STATE,
                    .size = size},
        .copy_offset = offset,
    };
}

static int ENET_CALLBACK intercept(ENetHost *host, ENetEvent *event) {
    (void)event;
    rp_endpoint *endpoint = host->compressor.context;
    const rp_endpoint_options *options = &endpoint->options;
    rp_datagram datagram = rp_datagram_inspect(host);
    bool is_admitted = options->admit(options->context, &datagram);
    if (!is_admitted || !datagram.is_sound) {
        return 1;
    }
    if (can_bypass_enet(&datagram)) {
        // So that it does not overtake a message that came first.
        keep_waiting_events(endpoint);
        keep_copy(endpoint, &datagram);
        return 1;
    }
    // On a goodbye, ENet throws away the packets that it has received but not yet handed over.
    if (datagram.has_goodbye) {
        keep_waiting_events(endpoint);
    }
    return 0;
}

bool rp_endpoint_open(rp_endpoint *endpoint, const rp_endpoint_options *options) {
    if (enet_initialize() != 0) {
        return false;
    }
    ENetHost *host = enet_host_create(NULL, options->slot_count, RP_LANE_COUNT, 0, 0);
    if (host == NULL) {
        enet_deinitialize();
        return false;
    }
    host->mtu = RP_DATAGRAM_MTU;
    host->maximumPacketSize = RP_MAX_PACKET_BYTES;
    host->maximumWaitingData = options->max_waiting_bytes;
    host->intercept = intercept;
    // A host has no pointer for its user, and a compressor without functions is never called.
    host->compressor.context = endpoint;
    // A slot takes the host's MTU only when it is reset.
    for (uint32_t i = 0; i < options->slot_count; i++) {
        enet_peer_reset(&host->peers[i]);
    }
    *endpoint = (rp_endpoint){
        .options = *options,
        .host = host,
        .slots = rp_allocate(options->slot_count, sizeof *endpoint->slots),
    };
    return true;
}

void rp_endpoint_release(rp_endpoint *endpoint) {
    forget_events(endpoint);
    enet_host_destroy(endpoint->host);
    enet_deinitialize();
    free(endpoint->events.items);
    free(endpoint->copies.items);
    free(endpoint->slots);
}

// ENet also stops reading after 256 datagrams, at an empty or oversized one, and when a send fails.
// Only errno tells those from an empty socket.
static void read_socket(rp_endpoint *endpoint) {
    ENetEvent event;
    endpoint->host->totalReceivedPackets = 0;
    errno = 0;
    int status = enet_host_service(endpoint->host, &event, 0);
    bool is_drained = errno == EWOULDBLOCK;
    if (status > 0) {
        keep_event(endpoint, &event);
    }
    keep_waiting_events(endpoint);

    uint32_t budget = ROUND_DATAGRAMS + ROUND_DATAGRAMS_FOR_SLOT * endpoint->options.slot_count;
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
        rp_endpoint_slot *slot = &endpoint->slots[next->connection];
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
    rp_endpoint_slot *slot = packet->userData;
    slot->backlog_bytes -= packet->dataLength + PACKET_OVERHEAD_BYTES;
}

// The datagram that ENet would make of it, without the two allocations.
static void send_at_once(ENetHost *host, ENetPeer *peer, const uint8_t *bytes, size_t size) {
    uint16_t header = ENET_HOST_TO_NET_16(
        (uint16_t)(peer->outgoingPeerID | peer->outgoingSessionID
                                              << ENET_PROTOCOL_HEADER_SESSION_SHIFT));
    ENetProtocolSendUnsequenced command = {
        .header = {ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED | ENET_PROTOCOL_COMMAND_FLAG_UNSEQUENCED,
                   RP_LANE_STATE, 0},
        .unsequencedGroup = ENET_HOST_TO_NET_16(++peer->outgoingUnsequencedGroup),
        .dataLength = ENET_HOST_TO_NET_16((uint16_t)size)};
    const ENetBuffer parts[] = {
        {&header, sizeof header}, {&command, sizeof command}, {(void *)bytes, size}};
    int sent = enet_socket_send(host->socket, &peer->address, parts, RP_COUNT_OF(parts));
    host->totalSentData += sent > 0 ? (uint32_t)sent : 0;
}

void rp_endpoint_send(rp_endpoint *endpoint, uint32_t connection, rp_lane lane,
                      const uint8_t *bytes, size_t size) {
    assert(connection < endpoint->options.slot_count && lane < RP_LANE_COUNT);
    assert(size >= 1 && size <= RP_MAX_PACKET_BYTES);
    ENetPeer *peer = &endpoint->host->peers[connection];
    rp_endpoint_slot *slot = &endpoint->slots[connection];
    bool is_reliable = lane != RP_LANE_STATE;
    // While ENet has something of its own to send, the two can share a datagram.
    if (!is_reliable && peer->state == ENET_PEER_STATE_CONNECTED && slot->backlog_bytes == 0 &&
        enet_list_empty(&peer->acknowledgements)) {
        send_at_once(endpoint->host, peer, bytes, size);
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
        slot->backlog_bytes += size + PACKET_OVERHEAD_BYTES;
        if (slot->backlog_bytes > MAX_BACKLOG_BYTES) {
            rp_endpoint_expel(endpoint, peer, RP_CLOSE_TOO_SLOW);
        }
    }
}

// ENet doubles its wait each time that a packet is lost. Among the many of a download one is lost
// again and again, and holds up its lane until the silence is taken for a time-out.
static void hasten_resends(ENetPeer *peer) {
    uint32_t cap =
        rp_max_u32(peer->roundTripTime + 2 * peer->roundTripTimeVariance, LEAST_RESEND_CAP_MS);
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
        if (peer->state == ENET_PEER_STATE_CONNECTED) {
            hasten_resends(peer);
        }
    }
}

// A send that fails ends ENet's pass, unreported, and the later slots must not wait for that.
void rp_endpoint_flush(rp_endpoint *endpoint) {
    hasten_all_resends(endpoint);
    for (int attempt = 0; attempt < MAX_FLUSH_ATTEMPTS; attempt++) {
        errno = 0;
        enet_host_flush(endpoint->host);
        if (errno == 0 || errno == EWOULDBLOCK) {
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
