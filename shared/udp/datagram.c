#include "udp/datagram.h"

#include "base/transport.h"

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
        return lane == RP_LANE_STATE && is_packet_size(*payload);
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
        *payload = ENET_NET_TO_HOST_16(command->sendReliable.dataLength);
        note_lead(datagram, &command->header);
        return lane != RP_LANE_STATE && lane < RP_LANE_COUNT && is_packet_size(*payload);
    case ENET_PROTOCOL_COMMAND_DISCONNECT:
        datagram->has_goodbye = true;
        return true;
    case ENET_PROTOCOL_COMMAND_VERIFY_CONNECT:
        // ENet would take less of either, and then make fragments or drop a lane's packets.
        return ENET_NET_TO_HOST_32(command->verifyConnect.mtu) == RP_DATAGRAM_MTU &&
               ENET_NET_TO_HOST_32(command->verifyConnect.channelCount) == RP_LANE_COUNT;
    case ENET_PROTOCOL_COMMAND_ACKNOWLEDGE:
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

rp_datagram rp_datagram_inspect(ENetPeer *sender, rp_sealed_kind kind, const uint8_t *bytes,
                                size_t size) {
    rp_datagram datagram = {.sender = sender, .size = size};
    if (kind == RP_SEALED_STATE) {
        datagram.command_count = 1;
        datagram.is_sound = is_packet_size(size);
    } else if (size >= sizeof(ENetProtocolHeader) && size <= RP_DATAGRAM_MTU) {
        datagram.is_sound = inspect_commands(&datagram, bytes, rp_datagram_header_size(bytes),
                                             rp_datagram_has_time(bytes));
    }
    return datagram;
}
