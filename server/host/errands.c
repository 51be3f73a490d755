#include "host/errands.h"

typedef struct {
    rp_errand errand;
    void (*function)(void *context, struct rp_worker *worker);
    void *context;
    uv_sem_t done;
} awaited_errand;

void rp_errands_open(rp_errands *errands, rp_loop *loop) {
    *errands = (rp_errands){.loop = loop};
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
        rp_loop_wake(errands->loop);
    }
    uv_mutex_unlock(&errands->lock);
    return is_open;
}

static void run_awaited(rp_errand *errand, struct rp_worker *worker) {
    awaited_errand *self = (awaited_errand *)errand;
    self->function(self->context, worker);
    uv_sem_post(&self->done);
}

bool rp_errands_call(rp_errands *errands, void (*function)(void *context, struct rp_worker *worker),
                     void *context) {
    awaited_errand self = {.errand.run = run_awaited, .function = function, .context = context};
    uv_sem_init(&self.done, 0);
    bool is_posted = rp_errands_post(errands, &self.errand);
    if (is_posted) {
        uv_sem_wait(&self.done);
    }
    uv_sem_destroy(&self.done);
    return is_posted;
}

void rp_errands_run(rp_errands *errands, struct rp_worker *worker, bool is_last_time) {
    uv_mutex_lock(&errands->lock);
    rp_errand *next = errands->first;
    errands->first = NULL;
    errands->last = NULL;
    errands->is_closed = is_last_time;
    uv_mutex_unlock(&errands->lock);
    while (next != NULL) {
        rp_errand *errand = next;
        next = errand->next;
        errand->run(errand, worker);
    }
}
