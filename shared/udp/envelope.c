#include "udp/envelope.h"

#include "base/bytes.h"

enum { CHECKSUM_BYTES = sizeof(enet_uint32), NO_CHECKSUM = 0 };

// The checksum's field ends the first buffer, and is left out.
static size_t gather(const ENetBuffer *buffers, size_t count, uint8_t bytes[RP_DATAGRAM_MTU]) {
    rp_byte_writer writer = {bytes, RP_DATAGRAM_MTU, 0};
    for (size_t index = 0; index < count; index++) {
        rp_put_bytes(&writer, buffers[index].data,
                     buffers[index].dataLength - (index == 0 ? CHECKSUM_BYTES : 0));
    }
    return writer.size;
}

// ENet's header names the peer by the other end's number for it. Both ends are made to use the
// server's, which is how the slot is known here. A client has none until it has been let in.
static ENetBuffer wrap(rp_endpoint *endpoint, const uint8_t *plain, size_t size) {
    uint32_t number = (uint32_t)(plain[0] << 8 | plain[1]) & ENET_PROTOCOL_MAXIMUM_PEER_ID;
    if (number == ENET_PROTOCOL_MAXIMUM_PEER_ID) {
        return (ENetBuffer){.data = endpoint->options.request, .dataLength = RP_REQUEST_BYTES};
    }
    rp_seal *seal = &endpoint->slots.items[rp_endpoint_own_slot(endpoint, number)].seal;
    size_t sealed_size =
        rp_seal_wrap(seal, (rp_seal_label){RP_SEALED_ENET, number}, plain, size, endpoint->sealed);
    return (ENetBuffer){.data = endpoint->sealed, .dataLength = sealed_size};
}

// After the header, each command has a buffer, and so has the packet that it carries.
static void count_packets(rp_wire_counts *counts, const ENetBuffer *buffers, size_t count) {
    for (size_t index = 1; index + 1 < count; index++) {
        const ENetProtocolCommandHeader *command = buffers[index].data;
        uint32_t kind = command->command & ENET_PROTOCOL_COMMAND_MASK;
        if (kind == ENET_PROTOCOL_COMMAND_SEND_RELIABLE) {
            counts->reliable_bytes_sent[command->channelID] += buffers[++index].dataLength;
        } else if (kind == ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED) {
            index++;
        }
    }
}

enet_uint32 ENET_CALLBACK rp_envelope_close(const ENetBuffer *buffers, size_t count) {
    // ENet is checking what it has received: what it sends has a header and a command at least.
    if (count == 1) {
        return NO_CHECKSUM;
    }
    ENetHost *host = (ENetHost *)(void *)((char *)buffers - offsetof(ENetHost, buffers));
    rp_endpoint *endpoint = host->compressor.context;
    uint8_t plain[RP_DATAGRAM_MTU] = {0};
    count_packets(&endpoint->counts, buffers, count);
    host->buffers[0] = wrap(endpoint, plain, gather(buffers, count, plain));
    host->bufferCount = 1;
    endpoint->counts.datagrams_sent++;
    endpoint->counts.bytes_sent += host->buffers[0].dataLength;
    return NO_CHECKSUM;
}

// `time` is two bytes, or NULL.
static void deliver(ENetHost *host, uint32_t header, const uint8_t *time, const void *commands,
                    size_t size) {
    rp_byte_writer writer = {host->packetData[0], sizeof host->packetData[0], 0};
    rp_put_number(&writer, header | (time != NULL ? ENET_PROTOCOL_HEADER_FLAG_SENT_TIME : 0), 2);
    if (time != NULL) {
        rp_put_bytes(&writer, time, 2);
    }
    rp_put_number(&writer, NO_CHECKSUM, CHECKSUM_BYTES);
    rp_put_bytes(&writer, commands, size);
    host->receivedData = writer.bytes;
    host->receivedDataLength = writer.size;
}

// The seal has shown who the sender is, so what its header says of that counts for nothing.
void rp_envelope_deliver(ENetPeer *sender, const uint8_t *bytes, size_t size) {
    uint32_t session = (uint32_t)sender->incomingSessionID << ENET_PROTOCOL_HEADER_SESSION_SHIFT;
    size_t header_size = rp_datagram_header_size(bytes);
    deliver(sender->host, sender->incomingPeerID | (session & ENET_PROTOCOL_HEADER_SESSION_MASK),
            rp_datagram_has_time(bytes) ? bytes + 2 : NULL, bytes + header_size,
            size - header_size);
}

// So no client chooses the MTU, the channels or the window.
void rp_envelope_deliver_greeting(ENetPeer *unused, uint32_t connect_id) {
    ENetProtocolConnect greeting = {
        .header = {ENET_PROTOCOL_COMMAND_CONNECT, UINT8_MAX, ENET_HOST_TO_NET_16(1)},
        .outgoingPeerID = ENET_HOST_TO_NET_16(unused->incomingPeerID),
        .incomingSessionID = UINT8_MAX,
        .outgoingSessionID = UINT8_MAX,
        .mtu = ENET_HOST_TO_NET_32(RP_DATAGRAM_MTU),
        .windowSize = ENET_HOST_TO_NET_32(ENET_PROTOCOL_MAXIMUM_WINDOW_SIZE),
        .channelCount = ENET_HOST_TO_NET_32(RP_LANE_COUNT),
        .packetThrottleInterval = ENET_HOST_TO_NET_32(ENET_PEER_PACKET_THROTTLE_INTERVAL),
        .packetThrottleAcceleration = ENET_HOST_TO_NET_32(ENET_PEER_PACKET_THROTTLE_ACCELERATION),
        .packetThrottleDeceleration = ENET_HOST_TO_NET_32(ENET_PEER_PACKET_THROTTLE_DECELERATION),
        .connectID = connect_id,
    };
    deliver(unused->host, ENET_PROTOCOL_MAXIMUM_PEER_ID, NULL, &greeting, sizeof greeting);
}
