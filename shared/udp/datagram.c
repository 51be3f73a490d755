#include "udp/datagram.h"

#include "base/transport.h"

enum { SHORT_HEADER_BYTES = offsetof(ENetProtocolHeader, sentTime) };

// The same test as ENet's, so that nobody is blamed for what another address sent.
static ENetPeer *find_sender(const ENetHost *host, uint32_t header) {
    uint32_t slot = header & ENET_PROTOCOL_MAXIMUM_PEER_ID;
    if (slot >= host->peerCount) {
        return NULL;
    }
    ENetPeer *peer = &host->peers[slot];
    uint32_t session =
        (header & ENET_PROTOCOL_HEADER_SESSION_MASK) >> ENET_PROTOCOL_HEADER_SESSION_SHIFT;
    bool is_live =
        peer->state != ENET_PEER_STATE_DISCONNECTED && peer->state != ENET_PEER_STATE_ZOMBIE;
    bool is_its_address = peer->address.host == host->receivedAddress.host &&
                          peer->address.port == host->receivedAddress.port;
    bool is_its_session =
        peer->outgoingPeerID == ENET_PROTOCOL_MAXIMUM_PEER_ID || session == peer->incomingSessionID;
    return is_live && is_its_address && is_its_session ? peer : NULL;
}

static void note_lead(rp_datagram *datagram, const ENetProtocolCommandHeader *command) {
    if (command->channelID >= datagram->sender->channelCount) {
        return;
    }
    const ENetChannel *channel = &datagram->sender->channels[command->channelID];
    uint16_t lead = (uint16_t)(ENET_NET_TO_HOST_16(command->reliableSequenceNumber) -
                               channel->incomingReliableSequenceNumber);
    if (lead <= INT16_MAX && lead > datagram->lead) {
        datagram->lead = lead;
    }
}

static bool is_packet_size(size_t size) {
    return size >= 1 && size <= RP_MAX_PACKET_BYTES;
}

// Returns whether the protocol has such a command. `payload` gets the number of bytes after it.
static bool inspect_command(rp_datagram *datagram, const ENetProtocol *command, size_t *payload) {
    uint8_t lane = command->header.channelID;
    switch (command->header.command & ENET_PROTOCOL_COMMAND_MASK) {
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED:
        *payload = ENET_NET_TO_HOST_16(command->sendUnsequenced.dataLength);
        datagram->state = &command->sendUnsequenced;
        return lane == RP_LANE_STATE && is_packet_size(*payload);
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
        *payload = ENET_NET_TO_HOST_16(command->sendReliable.dataLength);
        note_lead(datagram, &command->header);
        return lane != RP_LANE_STATE && lane < RP_LANE_COUNT && is_packet_size(*payload);
    case ENET_PROTOCOL_COMMAND_DISCONNECT:
        datagram->has_goodbye = true;
        return true;
    case ENET_PROTOCOL_COMMAND_ACKNOWLEDGE:
    case ENET_PROTOCOL_COMMAND_VERIFY_CONNECT:
    case ENET_PROTOCOL_COMMAND_PING:
    case ENET_PROTOCOL_COMMAND_BANDWIDTH_LIMIT:
    case ENET_PROTOCOL_COMMAND_THROTTLE_CONFIGURE:
        return true;
    default:
        return false;
    }
}

static bool inspect_commands(rp_datagram *datagram, const uint8_t *bytes, size_t at,
                             bool has_time) {
    while (at < datagram->size) {
        uint8_t kind = bytes[at] & ENET_PROTOCOL_COMMAND_MASK;
        // ENet cannot acknowledge without the time, and would wait for ever to confirm a goodbye.
        bool lacks_time = (bytes[at] & ENET_PROTOCOL_COMMAND_FLAG_ACKNOWLEDGE) != 0 && !has_time;
        if (kind >= ENET_PROTOCOL_COMMAND_COUNT || lacks_time) {
            return false;
        }
        size_t size = enet_protocol_command_size(kind);
        size_t payload = 0;
        if (size == 0 || size > datagram->size - at ||
            !inspect_command(datagram, (const ENetProtocol *)&bytes[at], &payload)) {
            return false;
        }
        at += size + payload;
        datagram->command_count++;
    }
    return at == datagram->size;
}

static const ENetProtocolConnect *find_greeting(const uint8_t *commands, size_t size) {
    bool is_greeting = size == sizeof(ENetProtocolConnect) &&
                       (commands[0] & ENET_PROTOCOL_COMMAND_MASK) == ENET_PROTOCOL_COMMAND_CONNECT;
    return is_greeting ? (const ENetProtocolConnect *)commands : NULL;
}

rp_datagram rp_datagram_inspect(const ENetHost *host) {
    const uint8_t *bytes = host->receivedData;
    rp_datagram datagram = {.size = host->receivedDataLength};
    if (datagram.size < sizeof(ENetProtocolHeader)) {
        return datagram;
    }
    uint32_t header = (uint32_t)bytes[0] << 8 | bytes[1];
    bool has_time = (header & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) != 0;
    size_t start = has_time ? sizeof(ENetProtocolHeader) : SHORT_HEADER_BYTES;
    datagram.sender = find_sender(host, header);
    if (datagram.size > RP_DATAGRAM_MTU || (header & ENET_PROTOCOL_HEADER_FLAG_COMPRESSED) != 0) {
        return datagram;
    }
    if (datagram.sender != NULL) {
        datagram.is_sound = inspect_commands(&datagram, bytes, start, has_time);
    } else if ((header & ENET_PROTOCOL_MAXIMUM_PEER_ID) == ENET_PROTOCOL_MAXIMUM_PEER_ID) {
        datagram.greeting = find_greeting(bytes + start, datagram.size - start);
        datagram.is_sound = datagram.greeting != NULL;
    }
    return datagram;
}
