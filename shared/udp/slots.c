#include "udp/slots.h"

#include "base/memory.h"

void rp_slots_open(rp_slots *slots, ENetHost *host, uint32_t capacity) {
    *slots = (rp_slots){.host = host,
                        .hosts_own = host->peers,
                        .items = rp_allocate_untouched(capacity, sizeof *slots->items),
                        .capacity = capacity};
    host->peers = rp_allocate_untouched(capacity, sizeof *host->peers);
    host->peerCount = 0;
}

void rp_slots_release(rp_slots *slots) {
    ENetHost *host = slots->host;
    for (size_t index = 0; index < host->peerCount; index++) {
        enet_peer_reset(&host->peers[index]);
    }
    rp_free(host->peers);
    rp_free(slots->items);
    host->peers = slots->hosts_own;
    host->peerCount = 0;
}

// What enet_host_create does for each.
static void prepare(ENetHost *host, uint32_t index) {
    ENetPeer *peer = &host->peers[index];
    *peer = (ENetPeer){.host = host,
                       .incomingPeerID = (uint16_t)index,
                       .outgoingSessionID = UINT8_MAX,
                       .incomingSessionID = UINT8_MAX};
    enet_list_clear(&peer->acknowledgements);
    enet_list_clear(&peer->sentReliableCommands);
#if ENET_VERSION < ENET_VERSION_CREATE(1, 3, 18)
    enet_list_clear(&peer->sentUnreliableCommands);
#else
    enet_list_clear(&peer->outgoingSendReliableCommands);
#endif
    enet_list_clear(&peer->outgoingCommands);
    enet_list_clear(&peer->dispatchedCommands);
    enet_peer_reset(peer);
}

ENetPeer *rp_slots_extend(rp_slots *slots) {
    ENetHost *host = slots->host;
    if (host->peerCount == slots->capacity) {
        return NULL;
    }
    if (host->peerCount == slots->prepared_count) {
        slots->items[slots->prepared_count] = (rp_slot){0};
        prepare(host, slots->prepared_count++);
    }
    return &host->peers[host->peerCount++];
}

void rp_slots_trim(rp_slots *slots) {
    ENetHost *host = slots->host;
    while (host->peerCount > 0 &&
           host->peers[host->peerCount - 1].state == ENET_PEER_STATE_DISCONNECTED) {
        host->peerCount--;
    }
}
