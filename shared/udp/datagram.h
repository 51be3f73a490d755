// Checks a raw datagram before ENet sees it. ENet accepts much that this protocol never sends, such
// as fragments, for which it would set aside whatever memory the sender claims.
#ifndef RP_UDP_DATAGRAM_H
#define RP_UDP_DATAGRAM_H

#include "base/limits.h"

#include <enet/enet.h>
#include <stdbool.h>
#include <stdint.h>

// Leaves room to seal a datagram within 1,200 bytes.
enum { RP_DATAGRAM_MTU = 1172 };

_Static_assert(RP_MAX_PACKET_BYTES + sizeof(ENetProtocolHeader) +
                       sizeof(ENetProtocolSendFragment) <=
                   RP_DATAGRAM_MTU,
               "ENet never fragments a packet");

typedef struct {
    ENetPeer *sender; // NULL for a stranger
    size_t size;
    bool is_sound; // if not, what follows is incomplete
    uint32_t command_count;
    uint32_t lead; // how far its reliable packets are ahead of the last one delivered
    bool has_goodbye;
    const ENetProtocolSendUnsequenced *state; // its last packet on RP_LANE_STATE, or NULL
    const ENetProtocolConnect *greeting;      // a stranger's request for a slot, or NULL
} rp_datagram;

// Describes the datagram that the host has just received, for use in its `intercept`.
rp_datagram rp_datagram_inspect(const ENetHost *host);

#endif
