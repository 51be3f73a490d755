#include "host/incubator.h"

#include "host/crash.h"
#include "host/thread.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/resource.h>

enum { NICENESS = 10 };

struct rp_incubator {
    rp_session_options options;
    const char *name;
    rp_loop *loop;
    pthread_t thread;
    bool has_thread;
    rp_session *session;
    atomic_bool is_done;

    rp_arena arena;
    RP_LIST(rp_arrival) arrivals;
};

static void build(rp_incubator *incubator) {
    rp_crash_note(incubator->name, 0);
    incubator->session = rp_session_create(&incubator->options);
    rp_crash_note(NULL, 0);
    incubator->is_done = true;
    rp_loop_wake(incubator->loop);
}

// On Linux each thread has a priority of its own.
static void *build_in_background(void *context) {
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + NICENESS);
    build(context);
    return NULL;
}

rp_incubator *rp_incubator_start(const rp_session_options *options, const char *name,
                                 rp_loop *loop) {
    rp_incubator *incubator = rp_allocate(1, sizeof *incubator);
    incubator->options = *options;
    incubator->name = name;
    incubator->loop = loop;
    incubator->has_thread =
        rp_session_thread_start(&incubator->thread, build_in_background, incubator);
    if (!incubator->has_thread) {
        build(incubator);
    }
    return incubator;
}

bool rp_incubator_is_done(const rp_incubator *incubator) {
    return incubator->is_done;
}

static void forget(rp_incubator *incubator, uint32_t connection) {
    rp_arrival *arrivals = incubator->arrivals.items;
    uint32_t kept = 0;
    for (uint32_t index = 0; index < incubator->arrivals.count; index++) {
        if (arrivals[index].connection != connection) {
            arrivals[kept++] = arrivals[index];
        }
    }
    incubator->arrivals.count = kept;
}

void rp_incubator_keep(rp_incubator *incubator, const rp_arrival *arrival) {
    if (arrival->kind == RP_ARRIVAL_CLOSED) {
        forget(incubator, arrival->connection);
    } else {
        *RP_LIST_PUSH(incubator->arrivals) = rp_arrival_copy(&incubator->arena, arrival);
    }
}

rp_session *rp_incubator_take_session(rp_incubator *incubator) {
    if (incubator->has_thread) {
        pthread_join(incubator->thread, NULL);
        incubator->has_thread = false;
    }
    return incubator->session;
}

const rp_arrival *rp_incubator_arrivals(const rp_incubator *incubator, uint32_t *count) {
    *count = incubator->arrivals.count;
    return incubator->arrivals.items;
}

void rp_incubator_destroy(rp_incubator *incubator) {
    rp_arena_release(&incubator->arena);
    free(incubator->arrivals.items);
    free(incubator);
}
