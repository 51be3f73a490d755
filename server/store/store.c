#include "store/store.h"

#include "base/memory.h"
#include "store/database.h"
#include "store/schema.h"
#include "store/table.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <uv.h>

enum {
    DEFAULT_PATIENCE_MS = 3000,
    RETRY_MS = 250,
    NANOSECONDS_IN_MS = 1000000,
    CAUSE_BYTES = 256,
    REPORT_BYTES = PATH_MAX + 2 * CAUSE_BYTES,
};

typedef struct {
    rp_match_result result;
    int64_t ended_at;
    rp_standing standings[]; // followed by the result's two texts
} queued_result;

struct rp_store {
    rp_store_options options;
    char path[PATH_MAX];
    uv_thread_t thread;

    // The store's thread has these to itself.
    sqlite3 *database;
    char cause[CAUSE_BYTES]; // of the failure that was last reported; empty while all is well

    // The lock is never held during a write or a report.
    uv_mutex_t lock;
    uv_cond_t changed;
    queued_result *queue[RP_STORE_QUEUE_RESULTS];
    uint32_t first;
    uint32_t count;
    bool is_closing;
    uint64_t give_up_at;
};

static queued_result *copy_result(const rp_match_result *result) {
    size_t standings_size = result->standing_count * sizeof *result->standings;
    size_t game_size = strlen(result->game) + 1;
    size_t winner_size = strlen(result->winner) + 1;
    queued_result *copy = rp_allocate(1, sizeof *copy + standings_size + game_size + winner_size);
    for (uint32_t i = 0; i < result->standing_count; i++) {
        copy->standings[i] = result->standings[i];
    }
    char *texts = (char *)copy->standings + standings_size;
    copy->result = *result;
    copy->result.standings = copy->standings;
    copy->result.game = memcpy(texts, result->game, game_size);
    copy->result.winner = memcpy(texts + game_size, result->winner, winner_size);
    copy->ended_at = time(NULL);
    return copy;
}

// Returns NULL once the store is closing and nothing is left.
static queued_result *await_result(rp_store *store) {
    uv_mutex_lock(&store->lock);
    while (store->count == 0 && !store->is_closing) {
        uv_cond_wait(&store->changed, &store->lock);
    }
    queued_result *next = store->count > 0 ? store->queue[store->first] : NULL;
    uv_mutex_unlock(&store->lock);
    return next;
}

static void drop_first_result(rp_store *store) {
    uv_mutex_lock(&store->lock);
    queued_result *first = store->queue[store->first];
    store->first = (store->first + 1) % RP_STORE_QUEUE_RESULTS;
    store->count--;
    uv_mutex_unlock(&store->lock);
    free(first);
}

// Returns false when it is time to give up.
static bool await_retry(rp_store *store) {
    uv_mutex_lock(&store->lock);
    bool should_retry = !store->is_closing || uv_hrtime() < store->give_up_at;
    if (should_retry) {
        uv_cond_timedwait(&store->changed, &store->lock, (uint64_t)RETRY_MS * NANOSECONDS_IN_MS);
    }
    uv_mutex_unlock(&store->lock);
    return should_retry;
}

static bool write_result(rp_store *store, const queued_result *queued) {
    char cause[CAUSE_BYTES] = "";
    bool is_written =
        rp_schema_insert(store->database, &queued->result, queued->ended_at, cause, sizeof cause);
    if (strcmp(cause, store->cause) == 0) {
        return is_written;
    }
    memcpy(store->cause, cause, sizeof cause);
    char text[REPORT_BYTES];
    if (is_written) {
        snprintf(text, sizeof text, "writing to %s works again", store->path);
    } else {
        snprintf(text, sizeof text, "cannot write a result to %s: %s; trying again", store->path,
                 cause);
    }
    store->options.report(store->options.context, text);
    return is_written;
}

static void report_unwritten(const rp_store *store) {
    char text[REPORT_BYTES];
    snprintf(text, sizeof text, "gave up writing to %s: %s; the results not saved (%u) follow",
             store->path, store->cause, store->count);
    store->options.report(store->options.context, text);
    for (uint32_t i = 0; i < store->count; i++) {
        queued_result *queued = store->queue[(store->first + i) % RP_STORE_QUEUE_RESULTS];
        char *table = rp_result_table(&queued->result);
        store->options.report(store->options.context, table);
        free(table);
        free(queued);
    }
}

static void write_results(void *context) {
    rp_store *store = context;
    for (queued_result *next = await_result(store); next != NULL; next = await_result(store)) {
        if (write_result(store, next)) {
            drop_first_result(store);
        } else if (!await_retry(store)) {
            report_unwritten(store);
            return;
        }
    }
}

static void release(rp_store *store) {
    sqlite3_close(store->database);
    uv_cond_destroy(&store->changed);
    uv_mutex_destroy(&store->lock);
    free(store);
}

rp_store *rp_store_open(const rp_store_options *options, char *error, size_t error_size) {
    rp_store *store = rp_allocate(1, sizeof *store);
    store->options = *options;
    uv_mutex_init(&store->lock);
    uv_cond_init(&store->changed);
    store->database = rp_database_open(options->folder, store->path, error, error_size);
    if (store->database == NULL) {
        release(store);
        return NULL;
    }
    int status = uv_thread_create(&store->thread, write_results, store);
    if (status != 0) {
        snprintf(error, error_size, "cannot start a thread for %s: %s", store->path,
                 uv_strerror(status));
        release(store);
        return NULL;
    }
    return store;
}

const char *rp_store_path(const rp_store *store) {
    return store->path;
}

bool rp_store_add(rp_store *store, const rp_match_result *result) {
    queued_result *copy = copy_result(result);
    uv_mutex_lock(&store->lock);
    bool has_room = store->count < RP_STORE_QUEUE_RESULTS;
    if (has_room) {
        store->queue[(store->first + store->count) % RP_STORE_QUEUE_RESULTS] = copy;
        store->count++;
        uv_cond_signal(&store->changed);
    }
    uv_mutex_unlock(&store->lock);
    if (!has_room) {
        free(copy);
    }
    return has_room;
}

bool rp_store_close(rp_store *store) {
    uint64_t patience_ms =
        store->options.patience_ms != 0 ? store->options.patience_ms : DEFAULT_PATIENCE_MS;
    uv_mutex_lock(&store->lock);
    store->is_closing = true;
    store->give_up_at = uv_hrtime() + patience_ms * NANOSECONDS_IN_MS;
    uv_cond_signal(&store->changed);
    uv_mutex_unlock(&store->lock);
    uv_thread_join(&store->thread);
    bool is_complete = store->count == 0;
    release(store);
    return is_complete;
}
