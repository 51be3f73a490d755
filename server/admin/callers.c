#include "admin/callers.h"

#include <sys/socket.h>

#define EACH_CALLER(caller, callers)                                                             \
    for (rp_caller * (caller) = (callers)->slots; (caller) < (callers)->slots + RP_CALLER_SLOTS; \
         (caller)++)

void rp_callers_open(rp_callers *callers) {
    uv_mutex_init(&callers->lock);
}

void rp_callers_release(rp_callers *callers) {
    uv_mutex_destroy(&callers->lock);
}

static uint32_t count_in(rp_callers *callers, rp_caller_state state) {
    uint32_t count = 0;
    EACH_CALLER(caller, callers) {
        count += caller->state == state;
    }
    return count;
}

static void make_room(rp_callers *callers) {
    rp_caller *slowest = NULL;
    uint32_t count = count_in(callers, RP_CALLER_WORKING);
    EACH_CALLER(caller, callers) {
        if (caller->state == RP_CALLER_AWAITED || caller->state == RP_CALLER_SENDING) {
            slowest = slowest == NULL || caller->since < slowest->since ? caller : slowest;
            count++;
        }
    }
    if (count >= RP_MAX_CALLERS && slowest != NULL) {
        shutdown(slowest->socket, SHUT_RDWR);
        slowest->state = RP_CALLER_CUT_OFF;
    }
}

rp_caller *rp_callers_add(rp_callers *callers, int socket) {
    rp_caller *added = NULL;
    uv_mutex_lock(&callers->lock);
    make_room(callers);
    EACH_CALLER(caller, callers) {
        if (caller->state == RP_CALLER_ABSENT) {
            *caller = (rp_caller){RP_CALLER_AWAITED, socket, uv_hrtime()};
            added = caller;
            break;
        }
    }
    uv_mutex_unlock(&callers->lock);
    return added;
}

static bool may_move(rp_callers *callers, const rp_caller *caller, rp_caller_state state) {
    if (caller->state == RP_CALLER_CUT_OFF) {
        return state == RP_CALLER_ABSENT;
    }
    return state != RP_CALLER_WORKING || count_in(callers, state) < RP_MAX_WORKING_CALLERS;
}

bool rp_callers_move(rp_callers *callers, rp_caller *caller, rp_caller_state state) {
    uv_mutex_lock(&callers->lock);
    bool is_allowed = caller != NULL && may_move(callers, caller, state);
    if (is_allowed) {
        caller->state = state;
        caller->since = uv_hrtime();
    }
    uv_mutex_unlock(&callers->lock);
    return is_allowed;
}

bool rp_callers_are_busy(rp_callers *callers) {
    uv_mutex_lock(&callers->lock);
    uint32_t count = count_in(callers, RP_CALLER_WORKING) + count_in(callers, RP_CALLER_SENDING);
    uv_mutex_unlock(&callers->lock);
    return count > 0;
}
