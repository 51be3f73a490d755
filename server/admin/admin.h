// The HTTP API of a host, with its health checks and metrics. It runs on threads of its own.
#ifndef RP_ADMIN_ADMIN_H
#define RP_ADMIN_ADMIN_H

#include "host/host.h"

typedef struct rp_admin rp_admin;

// The texts must outlive it, and any may be NULL.
typedef struct {
    bool is_wanted;
    const char *listen; // HOST:PORT, or PORT on loopback
    const char *name;   // one more that requests to loopback may give as their Host
    const char *token;
    const char *token_file;
} rp_admin_options;

// NULL after logging why it cannot start.
rp_admin *rp_admin_start(const rp_admin_options *options, rp_host *host);

// Before the host is closed. Lets the answers that are under way go out. Accepts NULL.
void rp_admin_stop(rp_admin *admin);

#endif
