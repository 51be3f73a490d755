// For a host whose options have a replay. Any thread but its worker's may call these.
#ifndef RP_HOST_SCREENING_H
#define RP_HOST_SCREENING_H

#include "host/host.h"
#include "net/letters.h"

typedef struct {
    rp_playback_state state;
    uint32_t tick_rate; // 0 once the host has stopped
} rp_screening_report;

// Passes on the wish, unless that is NULL, and tells how the playback then stands.
rp_screening_report rp_host_steer_replay(rp_host *host, const rp_playback_wish *wish);

#endif
