// Plays a replay to clients, who all see the same moment and may all steer it. Like a session, it
// knows no socket and no clock.
#ifndef RP_REPLAY_THEATRE_H
#define RP_REPLAY_THEATRE_H

#include "net/letters.h"
#include "replay/file.h"

typedef struct rp_theatre rp_theatre;

typedef struct {
    rp_replay_file *file; // must outlive it
    uint32_t max_connections;
    rp_outlet outlet;
    void *context;
    void (*log)(void *context, const char *line); // may be NULL
} rp_theatre_options;

// It waits at the start until somebody watches. NULL with the cause in the file.
rp_theatre *rp_theatre_create(const rp_theatre_options *options);

// Accepts NULL.
void rp_theatre_destroy(rp_theatre *theatre);

void rp_theatre_receive(rp_theatre *theatre, const rp_arrival *arrival);

// Lets real time pass. False, with the cause in the file, once it has come to something that cannot
// be shown.
bool rp_theatre_advance(rp_theatre *theatre, double seconds);

// False if the wish makes no sense.
bool rp_theatre_obey(rp_theatre *theatre, rp_playback_wish wish);

rp_playback_state rp_theatre_state(const rp_theatre *theatre);
uint32_t rp_theatre_tick_rate(const rp_theatre *theatre);

#endif
