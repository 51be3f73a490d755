// Records one session, on that session's thread. It never waits for the disk, and takes from the
// heap only as it begins. Every function but the first accepts NULL, and then does nothing.
#ifndef RP_REPLAY_RECORDER_H
#define RP_REPLAY_RECORDER_H

#include "replay/archive.h"
#include "sim/session.h"

typedef struct rp_recorder rp_recorder;

// Sets the tap of the options, with which the session must then be created. `game` is theirs.
rp_recorder *rp_recorder_begin(rp_archive *archive, const char *session_name,
                               rp_session_options *options, rp_game_loan game);

// At once after that.
void rp_recorder_watch(rp_recorder *recorder, const rp_session *session);

// Before the session gets it.
void rp_recorder_arrival(rp_recorder *recorder, const rp_arrival *arrival);

// After the session has obeyed it. `game` is that of the order, or NULL if it has none.
void rp_recorder_order(rp_recorder *recorder, const rp_order *order, const rp_game_loan *game);

// After each tick.
void rp_recorder_tick(rp_recorder *recorder);

// Before the session is destroyed.
void rp_recorder_end(rp_recorder *recorder);

#endif
