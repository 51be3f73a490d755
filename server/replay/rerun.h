// A session that follows a journal, and is compared with it and with the track.
#ifndef RP_REPLAY_RERUN_H
#define RP_REPLAY_RERUN_H

#include "replay/verify.h"

typedef struct rp_rerun rp_rerun;

// It keeps the result's outcome, ticks and difference up to date.
rp_rerun *rp_rerun_create(rp_verification *result);
void rp_rerun_destroy(rp_rerun *rerun);

// For each part of a recording in turn. False, with the cause in the file, if it cannot be read.
bool rp_rerun_follow(rp_rerun *rerun, rp_replay_file *file);

#endif
