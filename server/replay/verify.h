// Runs a recorded session again, and compares what comes of it with the file.
#ifndef RP_REPLAY_VERIFY_H
#define RP_REPLAY_VERIFY_H

#include "replay/file.h"

typedef enum {
    RP_REPLAY_SAME,
    RP_REPLAY_DIFFERS,
    RP_REPLAY_OTHER_VERSION, // of the rules or the protocol, so nothing was run
    RP_REPLAY_OTHER_PHYSICS, // likewise
    RP_REPLAY_DAMAGED,       // the same as far as it can be read
    RP_REPLAY_UNREADABLE,
} rp_replay_outcome;

typedef enum {
    RP_DIFFERS_IN_BODIES,
    RP_DIFFERS_IN_TRACK,
    RP_DIFFERS_IN_WORLD
} rp_replay_difference;

typedef struct {
    rp_replay_outcome outcome;
    rp_heading heading;
    rp_file_ending ending;
    uint32_t tick; // the last that was run; the one that differs, if any does
    rp_replay_difference difference;
    uint32_t agreed_tick; // the last at which what differs was compared, and was the same
    char text[2 * RP_REPLAY_ERROR_BYTES];
} rp_verification;

// A later part of a recording is run from the first, which it finds in the same folder. `modules`
// may be NULL.
rp_verification rp_replay_verify(const char *path, const struct rp_modules *modules);

#endif
