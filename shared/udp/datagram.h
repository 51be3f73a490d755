// Checks a datagram, once it is out of its seal, before ENet sees it. ENet accepts much that this
// protocol never sends, such as fragments, for which it would set aside whatever the sender claims.
#ifndef RP_UDP_DATAGRAM_H
#define RP_UDP_DATAGRAM_H

#include "base/limits.h"
#include "udp/seal.h"

#include <enet/enet.h>

enum { RP_DATAGRAM_MTU = 1172, RP_MAX_SEALED_BYTES = 1200 };

_Static_assert(RP_MAX_PACKET_BYTES + sizeof(ENetProtocolHeader) + sizeof(enet_uint32) +
                       sizeof(ENetProtocolSendFragment) <=
                   RP_DATAGRAM_MTU,
               "ENet never fragments a packet, although it leaves room for a checksum");
_Static_assert(RP_DATAGRAM_MTU + RP_SEAL_BYTES <= RP_MAX_SEALED_BYTES, "any path carries it whole");

typedef struct {
    ENetPeer *sender;
    size_t size;
    bool is_sound; // if not, what follows is incomplete
    uint32_t command_count;
    uint32_t lead; // how far its reliable packets are ahead of the last one delivered
    bool has_goodbye;
} rp_datagram;

rp_datagram rp_datagram_inspect(ENetPeer *sender, rp_sealed_kind kind, const uint8_t *bytes,
                                size_t size);

// Whether ENet's header, at `bytes`, has the time at which it was sent.
static inline bool rp_datagram_has_time(const uint8_t *bytes) {
    return (bytes[0] << 8 & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) != 0;
}

static inline size_t rp_datagram_header_size(const uint8_t *bytes) {
    return rp_datagram_has_time(bytes) ? sizeof(ENetProtocolHeader)
                                       : offsetof(ENetProtocolHeader, sentTime);
}

#endif
