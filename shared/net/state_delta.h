// The shared sections of a state, bit for bit, as the words that differ from a baseline.
#ifndef RP_NET_STATE_DELTA_H
#define RP_NET_STATE_DELTA_H

#include "net/wire.h"

// `baseline` may be NULL, for none.
void rp_state_write(rp_writer *writer, const rp_state *baseline, const rp_state *state);

// Fills `*state`, which may be NULL but not the baseline. Whether it is sound is not checked.
bool rp_state_read(rp_reader *reader, rp_pool *pool, const rp_state *baseline, rp_state **state);

// A hash of an actor's id and of what rp_state_write would send. It is the same on every platform.
uint32_t rp_state_fingerprint(const rp_state *state, rp_actor_id actor);

#endif
