#include "udp/guard.h"

enum {
    // ENet walks the list of early packets for each new one, and counts only their payload.
    MAX_LEAD_PACKETS = 2048,

    SWEEP_SECONDS = 1,
    // How long a handshake is safe from an address that already has one under way.
    HANDSHAKE_SECONDS = 1,
};

typedef struct {
    ENetPeer *unused;
    ENetPeer *own_handshake; // from the same socket
    ENetPeer *oldest_handshake;
    bool is_address_waiting;
} slot_survey;

bool rp_guard_admit(rp_guard *guard, const rp_datagram *datagram) {
    if (!datagram->is_sound) {
        rp_endpoint_expel(guard->endpoint, datagram->sender, RP_CLOSE_BAD_PACKET);
        return false;
    }
    rp_ration *ration = &rp_guard_record_of(guard, datagram->sender)->ration;
    if (datagram->lead > MAX_LEAD_PACKETS ||
        !rp_ration_take(ration, guard->now, datagram->command_count, datagram->size)) {
        rp_endpoint_expel(guard->endpoint, datagram->sender, RP_CLOSE_FLOODING);
        return false;
    }
    return true;
}

static slot_survey survey_slots(const rp_guard *guard, ENetAddress sender) {
    const ENetHost *host = guard->endpoint->host;
    slot_survey survey = {0};
    for (ENetPeer *peer = host->peers; peer < host->peers + host->peerCount; peer++) {
        if (peer->state == ENET_PEER_STATE_DISCONNECTED) {
            survey.unused = survey.unused == NULL ? peer : survey.unused;
            continue;
        }
        bool is_same_address = peer->address.host == sender.host;
        bool is_same_socket = is_same_address && peer->address.port == sender.port;
        if (peer->state != ENET_PEER_STATE_ACKNOWLEDGING_CONNECT) {
            continue;
        }
        survey.is_address_waiting |= is_same_address;
        survey.own_handshake = is_same_socket ? peer : survey.own_handshake;
        if (survey.oldest_handshake == NULL ||
            rp_guard_record_of(guard, peer)->active_at <
                rp_guard_record_of(guard, survey.oldest_handshake)->active_at) {
            survey.oldest_handshake = peer;
        }
    }
    return survey;
}

// Returns the slot that ENet will choose, which is the first unused one, or NULL. A handshake that
// is never finished costs its sender little, so it must not keep others out.
static ENetPeer *make_room(const rp_guard *guard, const slot_survey *survey) {
    ENetPeer *evicted = survey->own_handshake;
    if (evicted == NULL && survey->unused == NULL) {
        double age = guard->now - rp_guard_record_of(guard, survey->oldest_handshake)->active_at;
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

rp_slot_offer rp_guard_find_slot(rp_guard *guard, rp_address sender) {
    slot_survey survey = survey_slots(guard, rp_endpoint_address(sender));
    if (survey.unused == NULL) {
        survey.unused = rp_slots_extend(&guard->endpoint->slots);
        RP_LIST_RESERVE(guard->records, guard->endpoint->slots.prepared_count);
    }
    if (survey.unused == NULL && survey.oldest_handshake == NULL) {
        return (rp_slot_offer){.is_full = true};
    }
    ENetPeer *peer = make_room(guard, &survey);
    if (peer != NULL) {
        *rp_guard_record_of(guard, peer) =
            (rp_guard_record){.active_at = guard->now, .reason = RP_CLOSE_TIMED_OUT};
    }
    return (rp_slot_offer){.peer = peer};
}

uint32_t rp_guard_count_connections(const rp_guard *guard, uint32_t host) {
    const ENetHost *enet = guard->endpoint->host;
    uint32_t count = 0;
    for (const ENetPeer *peer = enet->peers; peer < enet->peers + enet->peerCount; peer++) {
        count += peer->state != ENET_PEER_STATE_DISCONNECTED &&
                 rp_address_of_enet(peer->address).host == host;
    }
    return count;
}

void rp_guard_advance(rp_guard *guard, double now) {
    guard->now = now;
    if (now - guard->swept_at < SWEEP_SECONDS) {
        return;
    }
    guard->swept_at = now;
    ENetHost *host = guard->endpoint->host;
    for (ENetPeer *peer = host->peers; peer < host->peers + host->peerCount; peer++) {
        rp_guard_record *record = rp_guard_record_of(guard, peer);
        bool is_lingering = peer->state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT ||
                            peer->state == ENET_PEER_STATE_DISCONNECT_LATER ||
                            peer->state == ENET_PEER_STATE_DISCONNECTING;
        if (!is_lingering) {
            record->active_at = now;
        } else if (now - record->active_at >= RP_LINGER_SECONDS) {
            enet_peer_disconnect_now(peer, record->reason);
        }
    }
    rp_slots_trim(&guard->endpoint->slots);
}
