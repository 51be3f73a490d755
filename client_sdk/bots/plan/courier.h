// Runs HTTP requests on threads of their own, so that no bot waits for an answer.
#ifndef RP_BOTS_PLAN_COURIER_H
#define RP_BOTS_PLAN_COURIER_H

#include "http/client.h"

enum { RP_COURIER_MAX_THREADS = 8, RP_COURIER_TIMEOUT_MS = 10000 };

// The first member of a block from the heap, which also has what is asked and what comes of it.
typedef struct rp_http_errand {
    void (*run)(struct rp_http_errand *errand, rp_http_client *http);
    struct rp_http_errand *next;
} rp_http_errand;

typedef struct rp_http_courier rp_http_courier;

// NULL after printing why not.
rp_http_courier *rp_http_courier_create(uint32_t thread_count);

// Frees the errands that it still has. Accepts NULL.
void rp_http_courier_destroy(rp_http_courier *courier);

void rp_http_courier_send(rp_http_courier *courier, rp_http_errand *errand);

// One that has been run, for free(); or NULL. It never waits.
rp_http_errand *rp_http_courier_collect(rp_http_courier *courier);

#endif
