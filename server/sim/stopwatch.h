// How a host times the parts of a tick. The simulation only says what it turns to, and has no
// clock.
#ifndef RP_SIM_STOPWATCH_H
#define RP_SIM_STOPWATCH_H

#include <stddef.h>

struct rp_session;
struct rp_world;

// docs/profiling.md says what is in each.
typedef enum {
    RP_WORK_RULES, // whatever else a session does
    RP_WORK_INPUTS,
    RP_WORK_MINDS,
    RP_WORK_ABILITIES,
    RP_WORK_MOVEMENT,
    RP_WORK_HIT_BOXES,
    RP_WORK_STRIKES,
    RP_WORK_DESTRUCTION,
    RP_WORK_PHYSICS,
    RP_WORK_SNAPSHOTS,

    // These are the host's own.
    RP_WORK_REPLAY,
    RP_WORK_RECEIVING,
    RP_WORK_SENDING,
    RP_WORK_ERRANDS,
    RP_WORK_PHASE_COUNT
} rp_work_phase;

// A phase lasts until the next is entered. It may come several times in a tick.
typedef struct {
    void *context;
    void (*enter)(void *context, rp_work_phase phase);
} rp_stopwatch;

// Accepts NULL.
static inline void rp_stopwatch_enter(const rp_stopwatch *stopwatch, rp_work_phase phase) {
    if (stopwatch != NULL) {
        stopwatch->enter(stopwatch->context, phase);
    }
}

// As rp_session_tick and rp_world_tick. The first begins in RP_WORK_INPUTS.
void rp_session_tick_timed(struct rp_session *session, const rp_stopwatch *stopwatch);
void rp_world_tick_timed(struct rp_world *world, const rp_stopwatch *stopwatch);

#endif
