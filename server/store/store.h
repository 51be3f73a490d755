// Keeps the results of matches in SQLite, on a thread of its own.
#ifndef RP_STORE_STORE_H
#define RP_STORE_STORE_H

#include "sim/result.h"

#include <stddef.h>

enum { RP_STORE_QUEUE_RESULTS = 256 };

typedef struct rp_store rp_store;

typedef struct {
    const char *folder;   // created if need be; the database is riposte.db in it
    uint32_t patience_ms; // how long closing goes on trying a write that fails; 0: three seconds

    // Called on the store's thread when writing fails or recovers, and with each result that is
    // given up. The text may have several lines, and no final line break.
    void (*report)(void *context, const char *text);
    void *context;
} rp_store_options;

// Blocks while it checks the database. Returns NULL on failure.
rp_store *rp_store_open(const rp_store_options *options, char *error, size_t error_size);

const char *rp_store_path(const rp_store *store);

// Copies the result, and never waits for the disk. Returns false if the queue is full.
bool rp_store_add(rp_store *store, const rp_match_result *result);

// Writes what is queued. Returns false if some results had to be reported instead.
bool rp_store_close(rp_store *store);

#endif
