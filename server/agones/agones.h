// Makes a host a member of an Agones Fleet, by talking to the SDK's sidecar from a thread of its
// own. docs/deploying.md has the whole flow.
#ifndef RP_AGONES_AGONES_H
#define RP_AGONES_AGONES_H

#include "host/host.h"

typedef struct rp_agones rp_agones;

typedef struct {
    bool is_wanted;
    bool is_reused;         // after its sessions it returns to the pool, and does not shut down
    uint32_t wait_seconds;  // for players, and for whatever else an allocation has promised
    uint32_t session_count; // that an allocation opens, in a Fleet without a list of sessions
} rp_agones_options;

// The host must have been started without sessions. NULL after logging why it cannot start.
rp_agones *rp_agones_start(const rp_agones_options *options, rp_host *host);

// After waiting for the host, and before closing it. False if the host had to stop because the
// GameServer does not suit it. Accepts NULL.
bool rp_agones_stop(rp_agones *agones);

// Last of all, since the Pod may be deleted at once: asks for that, and frees it. Accepts NULL.
void rp_agones_shut_down(rp_agones *agones);

#endif
