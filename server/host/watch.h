// Reloads a host's game when its files change, from a thread of its own.
#ifndef RP_HOST_WATCH_H
#define RP_HOST_WATCH_H

#include "host/host.h"

enum {
    RP_WATCH_QUIET_MILLISECONDS = 200, // without a change, before the files are read
    RP_MAX_WATCHED_FOLDERS = 4096,
};

typedef struct rp_watch_thread rp_watch_thread;

// The host must have a game folder. NULL after logging why it cannot be watched.
rp_watch_thread *rp_watch_start(rp_host *host);

// Before the host is closed. Accepts NULL.
void rp_watch_stop(rp_watch_thread *watch);

#endif
