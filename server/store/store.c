// A store's life, and the work that sessions hand to it.
#include "base/arena.h"
#include "store/parts.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>

enum { USUAL_PATIENCE_MS = 3000, USUAL_QUEUE_BYTES = 64 << 20, USUAL_RETRY_MS = 1000 };

void rp_store_report(const rp_store *store, rp_store_report_kind kind, const char *session,
                     const char *format, ...) {
    rp_arena arena = {0};
    va_list values;
    va_start(values, format);
    const char *text = rp_arena_format_list(&arena, format, values);
    va_end(values);
    store->options.report(store->options.context, kind, session, text);
    rp_arena_release(&arena);
}

static rp_store_options with_defaults(rp_store_options options) {
    rp_webhook_options *webhook = &options.webhook;
    options.patience_ms = options.patience_ms != 0 ? options.patience_ms : USUAL_PATIENCE_MS;
    options.queue_bytes = options.queue_bytes != 0 ? options.queue_bytes : USUAL_QUEUE_BYTES;
    webhook->first_retry_ms =
        webhook->first_retry_ms != 0 ? webhook->first_retry_ms : USUAL_RETRY_MS;
    return options;
}

static bool open_parts(rp_store *store, char *error, size_t error_size) {
    if (sodium_init() < 0) {
        snprintf(error, error_size, "libsodium cannot start");
        return false;
    }
    if (store->options.webhook.url != NULL) {
        store->webhook = rp_webhook_create(store, error, error_size);
        if (store->webhook == NULL) {
            return false;
        }
    }
    sqlite3 *database = rp_database_open(store->options.folder, store->path, &store->is_unchecked,
                                         error, error_size);
    if (database == NULL) {
        return false;
    }
    rp_desk_connect(store);
    rp_bans_load(store);
    if (!rp_sql_is_well(&store->desk)) {
        snprintf(error, error_size, "cannot read %s: %s", store->path, store->desk.cause);
        sqlite3_close(database);
        return false;
    }
    if (!rp_writer_start(store, database) || !rp_webhook_start(store->webhook)) {
        snprintf(error, error_size, "cannot start a thread for %s", store->path);
        return false;
    }
    return true;
}

rp_store *rp_store_open(const rp_store_options *options, char *error, size_t error_size) {
    rp_store *store = rp_allocate(1, sizeof *store);
    store->options = with_defaults(*options);
    uv_mutex_init(&store->check_lock);
    uv_mutex_init(&store->desk_lock);
    uv_mutex_init(&store->erasure_lock);
    if (!open_parts(store, error, error_size)) {
        rp_store_close(store);
        return NULL;
    }
    return store;
}

const char *rp_store_path(const rp_store *store) {
    return store->path;
}

void rp_store_add(rp_store *store, const char *session, const rp_match_result *result) {
    rp_writer_post(store, rp_job_of_result(session, result));
}

void rp_store_keep_loadout(rp_store *store, const char *account, const char *loadout) {
    rp_job *job = rp_job_for_account(RP_JOB_LOADOUT, account);
    snprintf(job->profile.loadout, sizeof job->profile.loadout, "%s", loadout);
    rp_writer_post(store, job);
}

void rp_store_fetch(rp_store *store, const char *account,
                    void (*deliver)(void *context, const rp_profile *profile), void *context) {
    rp_job *job = rp_job_for_account(RP_JOB_FETCH, account);
    job->deliver = deliver;
    job->context = context;
    rp_writer_post(store, job);
}

void rp_store_audit(rp_store *store, const char *actor, const char *action, const char *subject,
                    const char *detail) {
    rp_writer_post(store, rp_job_of_deed(&(rp_deed_record){actor, action, subject, detail}));
}

rp_store_figures rp_store_measure(rp_store *store) {
    return (rp_store_figures){.queued_writes = store->queued_writes,
                              .waiting_webhooks = store->waiting_webhooks,
                              .is_failing = store->is_failing,
                              .saved_results = store->saved_results,
                              .failed_writes = store->failed_writes,
                              .lost_writes = store->lost_writes,
                              .sent_webhooks = store->sent_webhooks,
                              .failed_webhooks = store->failed_webhooks};
}

void rp_store_finish(rp_store *store) {
    if (store->writer != NULL) {
        rp_writer_finish(store);
    }
    rp_webhook_finish(store->webhook);
}

bool rp_store_close(rp_store *store) {
    rp_store_finish(store);
    bool is_complete = store->lost_writes == 0 && store->damage[0] == '\0';
    rp_webhook_destroy(store->webhook);
    rp_database_close(store->desk.database, store->damage[0] != '\0');
    if (store->writer != NULL) {
        rp_writer_destroy(store);
    }
    rp_ban_shelf_release(&store->bans);
    uv_mutex_destroy(&store->check_lock);
    uv_mutex_destroy(&store->desk_lock);
    uv_mutex_destroy(&store->erasure_lock);
    free(store->erasures.items);
    free(store);
    return is_complete;
}
