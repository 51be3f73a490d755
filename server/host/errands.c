#include "host/errands.h"

enum { DOUBT_STEP_NS = 50000000 };

typedef struct {
    rp_errand errand;
    void (*function)(void *context, struct rp_worker *worker);
    void *context;
    rp_errands *errands;
    uv_cond_t done;
    bool is_done;
} awaited_errand;

void rp_errands_open(rp_errands *errands, struct rp_worker *worker, rp_loop *loop) {
    *errands = (rp_errands){.worker = worker, .loop = loop};
    uv_mutex_init(&errands->lock);
}

void rp_errands_release(rp_errands *errands) {
    uv_mutex_destroy(&errands->lock);
}

bool rp_errands_post(rp_errands *errands, rp_errand *errand) {
    uv_mutex_lock(&errands->lock);
    bool is_open = !errands->is_closed;
    if (is_open) {
        errand->next = NULL;
        *(errands->last != NULL ? &errands->last->next : &errands->first) = errand;
        errands->last = errand;
        errands->count++;
        rp_loop_wake(errands->loop);
    }
    uv_mutex_unlock(&errands->lock);
    return is_open;
}

// With the lock held. False if it is not in the queue.
static bool withdraw(rp_errands *errands, const rp_errand *errand) {
    rp_errand *previous = NULL;
    rp_errand **link = &errands->first;
    for (; *link != NULL && *link != errand; link = &previous->next) {
        previous = *link;
    }
    if (*link == NULL) {
        return false;
    }
    *link = errand->next;
    errands->last = errands->last == errand ? previous : errands->last;
    errands->count--;
    return true;
}

static void run_awaited(rp_errand *errand, struct rp_worker *worker) {
    awaited_errand *self = (awaited_errand *)errand;
    rp_errands *errands = self->errands;
    self->function(self->context, worker);
    uv_mutex_lock(&errands->lock);
    self->is_done = true;
    uv_cond_signal(&self->done);
    uv_mutex_unlock(&errands->lock);
}

// False if it was withdrawn.
static bool await(awaited_errand *self, rp_worker_test is_hopeless) {
    rp_errands *errands = self->errands;
    bool is_withdrawn = false;
    uv_mutex_lock(&errands->lock);
    while (!self->is_done && !is_withdrawn) {
        bool is_late = uv_cond_timedwait(&self->done, &errands->lock, DOUBT_STEP_NS) != 0;
        is_withdrawn = is_late && is_hopeless != NULL && is_hopeless(errands->worker) &&
                       withdraw(errands, &self->errand);
    }
    uv_mutex_unlock(&errands->lock);
    return !is_withdrawn;
}

rp_errand_outcome rp_errands_call(rp_errands *errands,
                                  void (*function)(void *context, struct rp_worker *worker),
                                  void *context, rp_worker_test is_hopeless) {
    awaited_errand self = {
        .errand.run = run_awaited, .function = function, .context = context, .errands = errands};
    uv_cond_init(&self.done);
    rp_errand_outcome outcome = RP_ERRAND_TOO_LATE;
    if (rp_errands_post(errands, &self.errand)) {
        outcome = await(&self, is_hopeless) ? RP_ERRAND_DONE : RP_ERRAND_WITHDRAWN;
    }
    uv_cond_destroy(&self.done);
    return outcome;
}

// Each stays in the queue until its turn, so that it can be withdrawn if an earlier one hangs.
void rp_errands_run(rp_errands *errands, bool is_last_time) {
    uv_mutex_lock(&errands->lock);
    errands->is_closed = is_last_time;
    for (uint32_t left = errands->count; left > 0 && errands->first != NULL; left--) {
        rp_errand *errand = errands->first;
        withdraw(errands, errand);
        uv_mutex_unlock(&errands->lock);
        errand->run(errand, errands->worker);
        uv_mutex_lock(&errands->lock);
    }
    uv_mutex_unlock(&errands->lock);
}
