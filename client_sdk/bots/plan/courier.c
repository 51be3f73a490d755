#include "courier.h"

#include "base/memory.h"
#include "complaint.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    rp_http_errand *first;
    rp_http_errand *last;
} errand_queue;

typedef struct {
    rp_http_courier *courier;
    rp_http_client *http;
    pthread_t thread;
} runner;

struct rp_http_courier {
    pthread_mutex_t lock;
    pthread_cond_t has_news;
    errand_queue waiting;
    errand_queue done;
    bool is_closing;
    uint32_t runner_count;
    runner runners[RP_COURIER_MAX_THREADS];
};

static void enqueue(errand_queue *queue, rp_http_errand *errand) {
    errand->next = NULL;
    *(queue->first != NULL ? &queue->last->next : &queue->first) = errand;
    queue->last = errand;
}

static rp_http_errand *dequeue(errand_queue *queue) {
    rp_http_errand *errand = queue->first;
    if (errand != NULL) {
        queue->first = errand->next;
    }
    return errand;
}

static void discard(errand_queue *queue) {
    while (queue->first != NULL) {
        free(dequeue(queue));
    }
}

static void *run_errands(void *argument) {
    const runner *self = argument;
    rp_http_courier *courier = self->courier;
    pthread_mutex_lock(&courier->lock);
    while (!courier->is_closing) {
        rp_http_errand *errand = dequeue(&courier->waiting);
        if (errand == NULL) {
            pthread_cond_wait(&courier->has_news, &courier->lock);
            continue;
        }
        pthread_mutex_unlock(&courier->lock);
        errand->run(errand, self->http);
        pthread_mutex_lock(&courier->lock);
        enqueue(&courier->done, errand);
    }
    pthread_mutex_unlock(&courier->lock);
    return NULL;
}

static bool add_runner(rp_http_courier *courier) {
    char error[RP_HTTP_ERROR_BYTES];
    runner *added = &courier->runners[courier->runner_count];
    added->courier = courier;
    added->http = rp_http_client_create(error, sizeof error);
    if (added->http == NULL) {
        return rp_bots_complain("%s", error);
    }
    int fault = pthread_create(&added->thread, NULL, run_errands, added);
    if (fault != 0) {
        rp_http_client_destroy(added->http);
        return rp_bots_complain("cannot start a thread: %s", strerror(fault));
    }
    courier->runner_count++;
    return true;
}

rp_http_courier *rp_http_courier_create(uint32_t thread_count) {
    rp_http_courier *courier = rp_allocate(1, sizeof *courier);
    pthread_mutex_init(&courier->lock, NULL);
    pthread_cond_init(&courier->has_news, NULL);
    while (courier->runner_count < thread_count && courier->runner_count < RP_COURIER_MAX_THREADS) {
        if (!add_runner(courier)) {
            rp_http_courier_destroy(courier);
            return NULL;
        }
    }
    return courier;
}

void rp_http_courier_destroy(rp_http_courier *courier) {
    if (courier == NULL) {
        return;
    }
    pthread_mutex_lock(&courier->lock);
    courier->is_closing = true;
    pthread_cond_broadcast(&courier->has_news);
    pthread_mutex_unlock(&courier->lock);
    for (uint32_t index = 0; index < courier->runner_count; index++) {
        rp_http_client_cancel(courier->runners[index].http);
    }
    for (uint32_t index = 0; index < courier->runner_count; index++) {
        pthread_join(courier->runners[index].thread, NULL);
        rp_http_client_destroy(courier->runners[index].http);
    }
    discard(&courier->waiting);
    discard(&courier->done);
    pthread_cond_destroy(&courier->has_news);
    pthread_mutex_destroy(&courier->lock);
    free(courier);
}

void rp_http_courier_send(rp_http_courier *courier, rp_http_errand *errand) {
    pthread_mutex_lock(&courier->lock);
    enqueue(&courier->waiting, errand);
    pthread_cond_signal(&courier->has_news);
    pthread_mutex_unlock(&courier->lock);
}

rp_http_errand *rp_http_courier_collect(rp_http_courier *courier) {
    pthread_mutex_lock(&courier->lock);
    rp_http_errand *errand = dequeue(&courier->done);
    pthread_mutex_unlock(&courier->lock);
    return errand;
}
