// A message of the handshake, and a datagram of ENet's out of its seal.
#include "udp/datagram.h"
#include "fuzz/fuzz.h"
#include "udp/handshake.h"

#include <string.h>

bool fuzz(const rp_file *input) {
    rp_handshake message;
    bool is_handshake = rp_handshake_read(input->bytes, input->size, &message);
    FUZZ_REQUIRE(!is_handshake || strlen(message.detail) <= RP_MAX_DETAIL_BYTES);
    ENetChannel channels[RP_LANE_COUNT] = {0};
    ENetPeer sender = {.channels = channels, .channelCount = RP_LANE_COUNT};
    return rp_datagram_inspect(&sender, RP_SEALED_ENET, input->bytes, input->size).is_sound ||
           is_handshake;
}
