// Makes a session on a thread of its own, since mapping a level for its AI can take many ticks of
// the worker's other sessions. What arrives for it meanwhile is kept.
#ifndef RP_HOST_INCUBATOR_H
#define RP_HOST_INCUBATOR_H

#include "host/loop.h"
#include "sim/session.h"

typedef struct rp_incubator rp_incubator;

// Wakes the loop when it is done. The name, and what the options point to, must outlast it. Where
// no thread can start, it makes the session at once.
rp_incubator *rp_incubator_start(const rp_session_options *options, const char *name,
                                 rp_loop *loop);
bool rp_incubator_is_done(const rp_incubator *incubator);

// A connection that closes is forgotten, with all that it sent.
void rp_incubator_keep(rp_incubator *incubator, const rp_arrival *arrival);

// Waits, if it is not done. The session is the caller's.
rp_session *rp_incubator_take_session(rp_incubator *incubator);

// In order. Valid until the incubator is destroyed.
const rp_arrival *rp_incubator_arrivals(const rp_incubator *incubator, uint32_t *count);
void rp_incubator_destroy(rp_incubator *incubator);

#endif
