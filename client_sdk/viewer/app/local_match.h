// The sample game with bots on loopback, run by the programs that lie beside the viewer.
#ifndef RP_VIEWER_APP_LOCAL_MATCH_H
#define RP_VIEWER_APP_LOCAL_MATCH_H

#include "riposte/client.h"

#include <limits.h>
#include <stdio.h>
#include <sys/types.h>

// It is ready when zeroed.
typedef struct {
    pid_t server;
    pid_t bots;
    FILE *log;
    char folder[PATH_MAX]; // the server's data, which is thrown away
    char address[RP_ADDRESS_BYTES];
} rp_local_match;

// Prints why it fails. Stop it either way.
bool rp_local_match_start(rp_local_match *match, int bot_count);
void rp_local_match_stop(rp_local_match *match);

#endif
