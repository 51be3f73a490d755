// Posts each result to the operator's backend, on a thread of its own. The outbox holds only the
// numbers of matches, and a match leaves it when the backend has taken it.
#include "http/client.h"
#include "store/parts.h"
#include "store/signature.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    REQUEST_MS = 10000,
    LONGEST_RETRY_MS = 600000,
    HASTY_RETRY_MS = 250, // while finishing, and when the database fails
    MOST_DOUBLINGS = 20,
    HEADER_BYTES = 96,
};

typedef struct rp_webhook {
    rp_store *store;
    rp_http_client *client;
    rp_webhook_key key;
    uv_thread_t thread;
    bool has_thread;
    int64_t last_earlier_match; // of those that were there at the start
    bool is_failing;

    uv_mutex_t lock;
    uv_cond_t changed;
    bool has_news;
    bool is_done;
    atomic_bool is_finishing;
    atomic_bool is_out_of_time;
} rp_webhook;

typedef struct {
    int64_t match_id; // 0: the outbox is empty
    int64_t attempts;
    int64_t due_at_ms;
    cJSON *match;
} delivery;

static int64_t now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / RP_NANOSECONDS_IN_MS;
}

static void pause_for(rp_webhook *webhook, int64_t milliseconds) {
    uv_mutex_lock(&webhook->lock);
    if (!webhook->has_news) {
        uv_cond_timedwait(&webhook->changed, &webhook->lock,
                          (uint64_t)milliseconds * RP_NANOSECONDS_IN_MS);
    }
    webhook->has_news = false;
    uv_mutex_unlock(&webhook->lock);
}

static void take_delivery(void *context, sqlite3_stmt *row) {
    *(delivery *)context = (delivery){sqlite3_column_int64(row, 0), sqlite3_column_int64(row, 1),
                                      sqlite3_column_int64(row, 2), NULL};
}

// The one that is due first. False if the database fails.
static bool read_next(rp_store *store, delivery *next) {
    rp_sql *sql = rp_desk_open(store);
    int64_t count = rp_sql_whole(sql, "SELECT count(*) FROM outbox", NULL);
    rp_sql_each(sql,
                "SELECT match_id, attempts, due_at_ms FROM outbox ORDER BY due_at_ms, match_id "
                "LIMIT 1",
                NULL, take_delivery, next);
    rp_store_answer answer = rp_desk_close(store, rp_match_json(sql, next->match_id), "match");
    next->match = answer.json;
    if (answer.outcome != RP_STORE_UNAVAILABLE) {
        store->waiting_webhooks = (uint64_t)count;
    }
    return answer.outcome != RP_STORE_UNAVAILABLE;
}

// For cJSON_free.
static char *body_of(cJSON *match) {
    cJSON *message = cJSON_CreateObject();
    cJSON_AddStringToObject(message, "type", "match.ended");
    cJSON_AddItemReferenceToObject(message, "timestamp",
                                   cJSON_GetObjectItemCaseSensitive(match, "ended_at"));
    cJSON_AddItemReferenceToObject(message, "data", match);
    char *body = cJSON_PrintUnformatted(message);
    cJSON_Delete(message);
    return body;
}

// Returns the cause of a failure, or NULL.
static const char *post(rp_webhook *webhook, cJSON *match) {
    const char *uuid = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(match, "uuid"));
    const char *id = uuid != NULL ? uuid : "";
    int64_t timestamp = now_ms() / 1000;
    char *body = body_of(match);
    char signature[RP_SIGNATURE_BYTES];
    rp_webhook_sign(&webhook->key, id, timestamp, body, signature);
    char headers[3][HEADER_BYTES];
    snprintf(headers[0], HEADER_BYTES, "webhook-id: %s", id);
    snprintf(headers[1], HEADER_BYTES, "webhook-timestamp: %lld", (long long)timestamp);
    snprintf(headers[2], HEADER_BYTES, "webhook-signature: %s", signature);
    rp_http_request request = {.method = "POST",
                               .url = webhook->store->options.webhook.url,
                               .body = body,
                               .headers =
                                   (const char *const[]){headers[0], headers[1], headers[2], NULL},
                               .timeout_ms = REQUEST_MS};
    const char *error = rp_http_ask(webhook->client, &request).error;
    cJSON_free(body);
    return error;
}

// libcurl's texts tell how long it took, so only the first of a run of failures is reported.
static void report_outcome(rp_webhook *webhook, const delivery *sent, const char *error) {
    rp_store *store = webhook->store;
    if (error == NULL) {
        store->sent_webhooks++;
        rp_store_report(store, RP_STORE_NEWS, NULL, "the webhook took match %lld",
                        (long long)sent->match_id);
    } else {
        store->failed_webhooks++;
    }
    if (error != NULL && !webhook->is_failing) {
        rp_store_report(store, RP_STORE_TROUBLE, NULL,
                        "the webhook did not take match %lld: %s; trying again",
                        (long long)sent->match_id, error);
    }
    webhook->is_failing = error != NULL;
}

static int64_t back_off_ms(const rp_webhook *webhook, int64_t attempts) {
    int64_t doublings = attempts >= 0 && attempts < MOST_DOUBLINGS ? attempts : MOST_DOUBLINGS;
    int64_t delay = (int64_t)webhook->store->options.webhook.first_retry_ms << doublings;
    return delay < LONGEST_RETRY_MS ? delay : LONGEST_RETRY_MS;
}

// False if the database fails.
static bool record_outcome(rp_webhook *webhook, const delivery *sent, bool is_taken) {
    rp_sql *sql = rp_desk_open(webhook->store);
    rp_sql_change(
        sql,
        is_taken ? "DELETE FROM outbox WHERE match_id = ?1"
                 : "UPDATE outbox SET attempts = attempts + 1, due_at_ms = ?2 WHERE match_id = ?1",
        RP_SQL_VALUES(RP_SQL_WHOLE(sent->match_id),
                      RP_SQL_WHOLE(now_ms() + back_off_ms(webhook, sent->attempts))));
    return rp_desk_close(webhook->store, NULL, "match").outcome != RP_STORE_UNAVAILABLE;
}

static void attempt(rp_webhook *webhook, const delivery *next) {
    // An operator may have deleted the match.
    bool is_taken = next->match == NULL;
    if (!is_taken) {
        const char *error = post(webhook, next->match);
        report_outcome(webhook, next, error);
        is_taken = error == NULL;
    }
    while (!record_outcome(webhook, next, is_taken) && !webhook->is_out_of_time) {
        pause_for(webhook, HASTY_RETRY_MS);
    }
    if (!is_taken && webhook->is_finishing && !webhook->is_out_of_time) {
        pause_for(webhook, HASTY_RETRY_MS);
    }
}

// False once it is finishing and nothing is left.
static bool take_step(rp_webhook *webhook) {
    bool is_finishing = webhook->is_finishing;
    delivery next = {0};
    bool is_read = read_next(webhook->store, &next);
    int64_t wait_ms = next.due_at_ms - now_ms();
    if (!is_read) {
        pause_for(webhook, HASTY_RETRY_MS);
    } else if (next.match_id == 0 && is_finishing) {
        return false;
    } else if (next.match_id == 0) {
        pause_for(webhook, LONGEST_RETRY_MS);
    } else if (is_finishing || wait_ms <= 0 || wait_ms > LONGEST_RETRY_MS) {
        // Only a clock that was set back makes a wait so long.
        attempt(webhook, &next);
    } else {
        pause_for(webhook, wait_ms);
    }
    cJSON_Delete(next.match);
    return true;
}

static void work(void *context) {
    rp_webhook *webhook = context;
    while (!webhook->is_out_of_time && take_step(webhook)) {
    }
    uv_mutex_lock(&webhook->lock);
    webhook->is_done = true;
    uv_cond_broadcast(&webhook->changed);
    uv_mutex_unlock(&webhook->lock);
}

static bool prepare(rp_webhook *webhook, char *error, size_t error_size) {
    const rp_webhook_options *options = &webhook->store->options.webhook;
    if (options->secret == NULL || !rp_webhook_key_read(&webhook->key, options->secret)) {
        snprintf(error, error_size,
                 "the webhook needs a secret of %d to %d bytes, as they are or in base64 after "
                 "\"whsec_\"",
                 RP_MIN_SECRET_BYTES, RP_MAX_SECRET_BYTES);
        return false;
    }
    webhook->client = rp_http_client_create(error, error_size);
    if (webhook->client != NULL && !rp_http_is_url(webhook->client, options->url)) {
        snprintf(error, error_size, "the webhook must be a URL like https://example.com/results");
        return false;
    }
    return webhook->client != NULL;
}

rp_webhook *rp_webhook_create(rp_store *store, char *error, size_t error_size) {
    rp_webhook *webhook = rp_allocate(1, sizeof *webhook);
    webhook->store = store;
    uv_mutex_init(&webhook->lock);
    uv_cond_init(&webhook->changed);
    if (!prepare(webhook, error, error_size)) {
        rp_webhook_destroy(webhook);
        return NULL;
    }
    return webhook;
}

bool rp_webhook_start(rp_webhook *webhook) {
    if (webhook == NULL) {
        return true;
    }
    webhook->last_earlier_match =
        rp_sql_whole(&webhook->store->desk, "SELECT max(id) FROM matches", NULL);
    webhook->has_thread = uv_thread_create(&webhook->thread, work, webhook) == 0;
    return webhook->has_thread;
}

void rp_webhook_wake(rp_webhook *webhook) {
    if (webhook != NULL) {
        uv_mutex_lock(&webhook->lock);
        webhook->has_news = true;
        uv_cond_broadcast(&webhook->changed);
        uv_mutex_unlock(&webhook->lock);
    }
}

static void print_unsent(void *context, sqlite3_stmt *row) {
    rp_store *store = context;
    cJSON *match = rp_match_json(&store->desk, sqlite3_column_int64(row, 0));
    if (match != NULL) {
        char *body = body_of(match);
        rp_store_report(store, RP_STORE_LOSS, NULL, "not sent: %s", body);
        cJSON_free(body);
        cJSON_Delete(match);
    }
}

// The disk may die with the process. What was there at its start has outlived one already.
static void report_unsent(const rp_webhook *webhook) {
    rp_store *store = webhook->store;
    rp_sql *sql = rp_desk_open(store);
    int64_t count = rp_sql_whole(sql, "SELECT count(*) FROM outbox", NULL);
    store->waiting_webhooks = (uint64_t)count;
    if (count > 0) {
        rp_store_report(store, RP_STORE_TROUBLE, NULL,
                        "the results that the webhook has not taken (%lld) wait in %s",
                        (long long)count, store->path);
    }
    rp_sql_each(sql, "SELECT match_id FROM outbox WHERE match_id > ?",
                RP_SQL_VALUES(RP_SQL_WHOLE(webhook->last_earlier_match)), print_unsent, store);
    rp_desk_close(store, NULL, "match");
}

static void await_end(rp_webhook *webhook) {
    uint64_t seconds = webhook->store->options.webhook.flush_seconds;
    uint64_t deadline = uv_hrtime() + seconds * 1000 * RP_NANOSECONDS_IN_MS;
    uv_mutex_lock(&webhook->lock);
    for (uint64_t now = uv_hrtime(); !webhook->is_done && now < deadline; now = uv_hrtime()) {
        uv_cond_timedwait(&webhook->changed, &webhook->lock, deadline - now);
    }
    uv_mutex_unlock(&webhook->lock);
}

void rp_webhook_finish(rp_webhook *webhook) {
    if (webhook == NULL || !webhook->has_thread) {
        return;
    }
    webhook->is_finishing = true;
    rp_webhook_wake(webhook);
    await_end(webhook);
    webhook->is_out_of_time = true;
    rp_http_client_cancel(webhook->client);
    rp_webhook_wake(webhook);
    uv_thread_join(&webhook->thread);
    webhook->has_thread = false;
    report_unsent(webhook);
}

void rp_webhook_destroy(rp_webhook *webhook) {
    if (webhook != NULL) {
        rp_http_client_destroy(webhook->client);
        uv_cond_destroy(&webhook->changed);
        uv_mutex_destroy(&webhook->lock);
        free(webhook);
    }
}
