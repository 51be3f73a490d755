// What has gone over a socket since it was opened. Bytes are UDP's payload.
#ifndef RP_UDP_COUNTS_H
#define RP_UDP_COUNTS_H

#include "base/transport.h"

typedef struct {
    uint64_t bytes_received;
    uint64_t bytes_sent;
    uint64_t datagrams_received;
    uint64_t datagrams_sent;
    uint64_t junk_datagrams; // of those received: malformed, forged, repeated, or of no connection
    uint64_t reliable_bytes_sent[RP_LANE_COUNT]; // the packets alone, each time that they go
} rp_wire_counts;

#endif
