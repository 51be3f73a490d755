// The open connections. When there are too many, the one that has kept the server waiting longest
// is cut off, so that slow clients cannot shut out a health check. Any thread may call these.
#ifndef RP_ADMIN_CALLERS_H
#define RP_ADMIN_CALLERS_H

#include <stdbool.h>
#include <stdint.h>
#include <uv.h>

enum {
    RP_MAX_CALLERS = 64,
    // Those that have been cut off take a moment to go.
    RP_CALLER_SLOTS = 4 * RP_MAX_CALLERS,
    // Fewer than the connections, so that some are left when all of these wait for a stuck worker.
    RP_MAX_WORKING_CALLERS = 32,
};

typedef enum {
    RP_CALLER_ABSENT,
    RP_CALLER_AWAITED, // its request is not yet whole
    RP_CALLER_WORKING, // an endpoint that may wait is running for it
    RP_CALLER_SENDING,
    RP_CALLER_CUT_OFF,
} rp_caller_state;

typedef struct {
    rp_caller_state state;
    int socket;
    uint64_t since;
} rp_caller;

typedef struct {
    uv_mutex_t lock;
    rp_caller slots[RP_CALLER_SLOTS];
} rp_callers;

void rp_callers_open(rp_callers *callers);
void rp_callers_release(rp_callers *callers);

// The socket must stay open until the caller is made absent. NULL if no slot is free.
rp_caller *rp_callers_add(rp_callers *callers, int socket);

// False, and no change, for one that has been cut off, and for one too many to be working.
bool rp_callers_move(rp_callers *callers, rp_caller *caller, rp_caller_state state);

// Whether an answer is being made or sent.
bool rp_callers_are_busy(rp_callers *callers);

#endif
