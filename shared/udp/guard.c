#include "udp/guard.h"

enum {
    DATAGRAMS_A_SECOND = 3000,
    COMMANDS_A_SECOND = 8000,
    BYTES_A_SECOND = 256 << 10,
    BURST_SECONDS = 3,
    // ENet walks the list of early packets for each new one, and counts only their payload.
    MAX_LEAD_PACKETS = 2048,

    SWEEP_SECONDS = 1,
    LINGER_SECONDS = 10,
    // How long a handshake is safe from an address that already has one under way.
    HANDSHAKE_SECONDS = 1,
};

typedef struct {
    ENetPeer *unused;
    ENetPeer *own_handshake; // from the same socket
    ENetPeer *oldest_handshake;
    bool is_address_waiting;
    bool is_repeat;
} slot_survey;

static rp_guard_record *record_of(const rp_guard *guard, const ENetPeer *peer) {
    return &guard->records[peer->incomingPeerID];
}

static bool spend(double *left, double rate, double elapsed, double amount) {
    double refilled = *left + rate * elapsed;
    double most = rate * BURST_SECONDS;
    *left = (refilled < most ? refilled : most) - amount;
    return *left >= 0;
}

static bool can_afford(rp_guard_record *record, double now, const rp_datagram *datagram) {
    double elapsed = now - record->refilled_at;
    record->refilled_at = now;
    return spend(&record->datagrams, DATAGRAMS_A_SECOND, elapsed, 1) &&
           spend(&record->commands, COMMANDS_A_SECOND, elapsed, datagram->command_count) &&
           spend(&record->bytes, BYTES_A_SECOND, elapsed, (double)datagram->size);
}

static bool admit_peer(rp_guard *guard, const rp_datagram *datagram) {
    if (!datagram->is_sound) {
        rp_endpoint_expel(guard->endpoint, datagram->sender, RP_CLOSE_BAD_PACKET);
        return false;
    }
    if (datagram->lead > MAX_LEAD_PACKETS ||
        !can_afford(record_of(guard, datagram->sender), guard->now, datagram)) {
        rp_endpoint_expel(guard->endpoint, datagram->sender, RP_CLOSE_FLOODING);
        return false;
    }
    return true;
}

// Takes no slot, and is a fifth of the greeting's size, so it is useless for reflecting a flood.
static void refuse(ENetHost *host, const ENetProtocolConnect *greeting, rp_close_reason reason) {
    uint16_t header = greeting->outgoingPeerID;
    ENetProtocolDisconnect goodbye = {
        .header.command = ENET_PROTOCOL_COMMAND_DISCONNECT | ENET_PROTOCOL_COMMAND_FLAG_UNSEQUENCED,
        .header.channelID = UINT8_MAX,
        .data = ENET_HOST_TO_NET_32(reason),
    };
    ENetBuffer parts[] = {{.data = &header, .dataLength = sizeof header},
                          {.data = &goodbye, .dataLength = sizeof goodbye}};
    enet_socket_send(host->socket, &host->receivedAddress, parts, RP_COUNT_OF(parts));
}

static slot_survey survey_slots(const rp_guard *guard, const ENetProtocolConnect *greeting) {
    const ENetHost *host = guard->endpoint->host;
    slot_survey survey = {0};
    for (ENetPeer *peer = host->peers; peer < host->peers + host->peerCount; peer++) {
        if (peer->state == ENET_PEER_STATE_DISCONNECTED) {
            survey.unused = survey.unused == NULL ? peer : survey.unused;
            continue;
        }
        bool is_same_address = peer->address.host == host->receivedAddress.host;
        bool is_same_socket = is_same_address && peer->address.port == host->receivedAddress.port;
        survey.is_repeat |= is_same_socket && peer->connectID == greeting->connectID;
        if (peer->state != ENET_PEER_STATE_ACKNOWLEDGING_CONNECT) {
            continue;
        }
        survey.is_address_waiting |= is_same_address;
        survey.own_handshake = is_same_socket ? peer : survey.own_handshake;
        if (survey.oldest_handshake == NULL ||
            record_of(guard, peer)->active_at <
                record_of(guard, survey.oldest_handshake)->active_at) {
            survey.oldest_handshake = peer;
        }
    }
    return survey;
}

// Returns the slot that ENet will choose, which is the first unused one, or NULL. A handshake that
// is never finished costs its sender nothing, so it must not keep others out.
static ENetPeer *make_room(const rp_guard *guard, const slot_survey *survey) {
    ENetPeer *evicted = survey->own_handshake;
    if (evicted == NULL && survey->unused == NULL) {
        double age = guard->now - record_of(guard, survey->oldest_handshake)->active_at;
        if (!survey->is_address_waiting || age >= HANDSHAKE_SECONDS) {
            evicted = survey->oldest_handshake;
        }
    }
    if (evicted == NULL) {
        return survey->unused;
    }
    enet_peer_reset(evicted);
    return survey->unused != NULL && survey->unused < evicted ? survey->unused : evicted;
}

static bool admit_stranger(rp_guard *guard, const ENetProtocolConnect *greeting) {
    ENetHost *host = guard->endpoint->host;
    // Nothing can be sent to port 0, and the highest id would turn off ENet's check of the session.
    if (host->receivedAddress.port == 0 ||
        ENET_NET_TO_HOST_16(greeting->outgoingPeerID) >= ENET_PROTOCOL_MAXIMUM_PEER_ID) {
        return false;
    }
    // ENet would adopt the client's MTU, and send snapshots as reliable fragments if it were small.
    if (ENET_NET_TO_HOST_32(greeting->mtu) != RP_DATAGRAM_MTU ||
        ENET_NET_TO_HOST_32(greeting->channelCount) != RP_LANE_COUNT) {
        refuse(host, greeting, RP_CLOSE_WRONG_VERSION);
        return false;
    }
    slot_survey survey = survey_slots(guard, greeting);
    if (survey.is_repeat) {
        return false;
    }
    if (guard->is_stopping || (survey.unused == NULL && survey.oldest_handshake == NULL)) {
        refuse(host, greeting, guard->is_stopping ? RP_CLOSE_SERVER_STOPPED : RP_CLOSE_SERVER_FULL);
        return false;
    }
    ENetPeer *peer = make_room(guard, &survey);
    if (peer == NULL) {
        return false;
    }
    *record_of(guard, peer) = (rp_guard_record){
        .refilled_at = guard->now - BURST_SECONDS,
        .active_at = guard->now,
        .reason = RP_CLOSE_TIMED_OUT,
    };
    return true;
}

bool rp_guard_admit(void *context, const rp_datagram *datagram) {
    rp_guard *guard = context;
    if (datagram->sender != NULL) {
        return admit_peer(guard, datagram);
    }
    return datagram->greeting != NULL && admit_stranger(guard, datagram->greeting);
}

void rp_guard_advance(rp_guard *guard, double now) {
    guard->now = now;
    if (now - guard->swept_at < SWEEP_SECONDS) {
        return;
    }
    guard->swept_at = now;
    ENetHost *host = guard->endpoint->host;
    for (ENetPeer *peer = host->peers; peer < host->peers + host->peerCount; peer++) {
        rp_guard_record *record = record_of(guard, peer);
        bool is_lingering = peer->state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT ||
                            peer->state == ENET_PEER_STATE_DISCONNECT_LATER ||
                            peer->state == ENET_PEER_STATE_DISCONNECTING;
        if (!is_lingering) {
            record->active_at = now;
        } else if (now - record->active_at >= LINGER_SECONDS) {
            enet_peer_disconnect_now(peer, record->reason);
        }
    }
}
