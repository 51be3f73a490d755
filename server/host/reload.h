// Loads the game's folder again, and has every session follow.
#ifndef RP_HOST_RELOAD_H
#define RP_HOST_RELOAD_H

#include "host/host.h"

typedef enum {
    RP_RELOAD_LOADED,    // sessions switch once their clients have the files
    RP_RELOAD_UNCHANGED, // the files are those of the present edition
    RP_RELOAD_BROKEN,    // the report has the errors, and the old game goes on
    RP_RELOAD_NO_FOLDER  // the game is the built-in sample
} rp_reload_outcome;

// A running session that cannot take the new game. It keeps its own until it has emptied.
typedef struct {
    const char *session;
    const char *cause;
} rp_holdout;

typedef struct {
    rp_reload_outcome outcome;
    uint64_t hash;            // of the edition that new sessions now play
    rp_report report;         // errors and warnings, in order
    uint32_t switching_count; // running sessions that have taken the order
    RP_LIST(rp_holdout) holdouts;
} rp_reload;

// For any thread but a worker's. It reads, compiles and makes each session's new world on that
// thread, one caller at a time, and logs the outcome. It does not wait for the switches.
rp_reload rp_host_reload(rp_host *host);
void rp_reload_release(rp_reload *reload);

#endif
