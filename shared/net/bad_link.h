// Makes any client's transport worse, in both directions. Reliable packets are never lost: each
// loss delays one, and those behind it, by the time that resending would take.
#ifndef RP_NET_BAD_LINK_H
#define RP_NET_BAD_LINK_H

#include "base/transport.h"

typedef struct {
    double round_trip_seconds;
    double jitter_seconds;
    double loss_up;
    double loss_down;
    double duplication;
    double reordering;
    uint32_t seed;
    double burst_seconds; // means of the spells in which everything is lost, and of the others
    double seconds_between_bursts;
} rp_link_conditions;

// Takes over `inner`. The conditions are read at each packet, and must outlive the transport.
rp_transport rp_bad_link(rp_transport inner, const rp_link_conditions *conditions);

#endif
