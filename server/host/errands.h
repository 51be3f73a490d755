// The one way into a worker's thread: functions that it calls between ticks, in order.
#ifndef RP_HOST_ERRANDS_H
#define RP_HOST_ERRANDS_H

#include "host/loop.h"

#include <uv.h>

struct rp_worker;

// It belongs to whoever posts it, and `run` may free it. So the queue needs no bound of its own.
typedef struct rp_errand {
    void (*run)(struct rp_errand *errand, struct rp_worker *worker);
    struct rp_errand *next;
} rp_errand;

typedef struct {
    struct rp_worker *worker;
    rp_loop *loop;
    uv_mutex_t lock;
    rp_errand *first;
    rp_errand *last;
    uint32_t count;
    bool is_closed;
} rp_errands;

void rp_errands_open(rp_errands *errands, struct rp_worker *worker, rp_loop *loop);
void rp_errands_release(rp_errands *errands);

// Gives false, and runs nothing, once the worker has stopped.
bool rp_errands_post(rp_errands *errands, rp_errand *errand);

typedef enum { RP_ERRAND_DONE, RP_ERRAND_TOO_LATE, RP_ERRAND_WITHDRAWN } rp_errand_outcome;
typedef bool (*rp_worker_test)(const struct rp_worker *worker);

// Waits for it. Unless `is_hopeless` is NULL, one that has not begun is withdrawn when that holds.
rp_errand_outcome rp_errands_call(rp_errands *errands,
                                  void (*function)(void *context, struct rp_worker *worker),
                                  void *context, rp_worker_test is_hopeless);

// For the worker: runs those that are waiting. After the last time, none can be posted.
void rp_errands_run(rp_errands *errands, bool is_last_time);

#endif
