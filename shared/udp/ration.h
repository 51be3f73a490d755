// What one client may cost a server, whichever way it comes. docs/security.md lists it.
#ifndef RP_UDP_RATION_H
#define RP_UDP_RATION_H

#include "udp/allowance.h"

#include <stddef.h>
#include <stdint.h>

enum {
    RP_DATAGRAMS_A_SECOND = 3000,
    RP_COMMANDS_A_SECOND = 8000,
    RP_BYTES_A_SECOND = 256 << 10,
    RP_BURST_SECONDS = 3,

    // Of reliable packets, each way. The overhead bounds a backlog of tiny ones too.
    RP_MAX_BACKLOG_BYTES = 512 << 10,
    RP_BACKLOG_OVERHEAD_BYTES = 64,

    // Above the session's own limit on silence, which therefore decides.
    RP_TIMEOUT_SECONDS = 15,
    RP_LINGER_SECONDS = 10, // for a goodbye
};

// When zeroed, it is full.
typedef struct {
    rp_allowance datagrams;
    rp_allowance commands;
    rp_allowance bytes;
} rp_ration;

static inline bool rp_ration_spend(rp_allowance *part, double now, double amount, double rate) {
    return rp_allowance_take(part, now, amount, rate, rate * RP_BURST_SECONDS);
}

// For one datagram. False if its sender is flooding.
static inline bool rp_ration_take(rp_ration *ration, double now, uint32_t command_count,
                                  size_t size) {
    return rp_ration_spend(&ration->datagrams, now, 1, RP_DATAGRAMS_A_SECOND) &&
           rp_ration_spend(&ration->commands, now, command_count, RP_COMMANDS_A_SECOND) &&
           rp_ration_spend(&ration->bytes, now, (double)size, RP_BYTES_A_SECOND);
}

#endif
