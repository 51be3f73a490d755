// How much a client is sent at most, unless its own state and news alone need more.
#ifndef RP_SIM_PACE_H
#define RP_SIM_PACE_H

#include "net/snapshot.h"

// With the headers of IP, UDP and the seal. It leaves room for letters within 256 kbit/s.
enum { RP_SNAPSHOT_BITS_IN_SECOND = 244000 };

static inline uint32_t rp_paced_budget_bits(const rp_wire *wire) {
    uint32_t bits = RP_SNAPSHOT_BITS_IN_SECOND * wire->interval / wire->tick_rate;
    return rp_min_u32(bits - (RP_SNAPSHOT_WRAPPING_BYTES + RP_WHOLE_HEADER_BYTES) * 8,
                      RP_SNAPSHOT_BUDGET_BITS);
}

#endif
