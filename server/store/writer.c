// The store's thread. It writes whatever waits in one transaction, so that a slow disk makes the
// batches larger and not the queue longer, and answers fetches in between.
#include "store/parts.h"

#include <stdlib.h>
#include <string.h>

enum {
    BATCH_JOBS = 256,
    LOCK_WAIT_MS = 100,
    RETRY_MS = 250,
    SETTLING_MS = 2000,
    FETCH_PATIENCE_MS = 30000,
};

typedef struct {
    rp_job *first;
    rp_job *last;
    size_t size; // of them all
} job_list;

typedef struct rp_writer_thread {
    rp_store *store;
    uv_thread_t thread;
    bool has_thread;

    // The thread has these to itself.
    rp_sql sql;
    job_list backlog;
    job_list fetches;
    uint64_t sorted_count; // of writes
    uint64_t retry_at;
    uint64_t written_at;
    char reported_cause[RP_CAUSE_BYTES]; // "" while all is well

    // The lock is never held during a write or a report.
    uv_mutex_t lock;
    uv_cond_t posted;
    uv_cond_t attempted;
    job_list incoming;
    uint64_t posted_count;  // of writes
    uint64_t settled_count; // none of the first so many waits any longer
    uint64_t failure_count;
    char failure_cause[RP_CAUSE_BYTES]; // of the latest
    uint64_t finishing_since;           // or 0
    bool has_finished;
} writer_thread;

static uint64_t after(uint64_t time, uint64_t milliseconds) {
    return time + milliseconds * RP_NANOSECONDS_IN_MS;
}

static void append(job_list *list, rp_job *job) {
    job->next = NULL;
    *(list->last != NULL ? &list->last->next : &list->first) = job;
    list->last = job;
    list->size += job->size;
}

// NULL if there is none.
static rp_job *take_first(job_list *list) {
    rp_job *job = list->first;
    if (job != NULL) {
        list->first = job->next;
        list->last = job->next != NULL ? list->last : NULL;
        list->size -= job->size;
    }
    return job;
}

static void retire(writer_thread *writer, rp_job *job) {
    free(job);
    writer->store->queued_writes--;
    uv_mutex_lock(&writer->lock);
    const rp_job *oldest = writer->backlog.first;
    writer->settled_count = oldest != NULL ? oldest->number - 1 : writer->sorted_count;
    uv_cond_broadcast(&writer->attempted);
    uv_mutex_unlock(&writer->lock);
}

static void give_up_first(writer_thread *writer) {
    rp_job *job = take_first(&writer->backlog);
    rp_job_give_up(writer->store, job);
    retire(writer, job);
}

// So that players who keep changing their minds cannot crowd results out.
static bool update_waiting_choice(const job_list *backlog, const rp_job *choice) {
    for (rp_job *job = backlog->first; job != NULL; job = job->next) {
        if (job->kind == RP_JOB_LOADOUT &&
            strcmp(job->profile.account, choice->profile.account) == 0) {
            job->profile = choice->profile;
            return true;
        }
    }
    return false;
}

static void sort_out(writer_thread *writer, job_list *jobs) {
    for (rp_job *job = take_first(jobs); job != NULL; job = take_first(jobs)) {
        writer->sorted_count = job->number;
        if (job->kind == RP_JOB_LOADOUT && update_waiting_choice(&writer->backlog, job)) {
            retire(writer, job);
        } else {
            append(job->kind == RP_JOB_FETCH ? &writer->fetches : &writer->backlog, job);
        }
    }
}

// Stops at the first that cannot be read yet.
static void answer_fetches(writer_thread *writer) {
    for (rp_job *job = writer->fetches.first; job != NULL; job = writer->fetches.first) {
        rp_sql sql = {.database = writer->sql.database};
        rp_profile profile = job->profile;
        if (uv_hrtime() < after(job->began_at, FETCH_PATIENCE_MS)) {
            rp_profile_read(&sql, &profile, writer->backlog.first);
            if (!rp_sql_is_well(&sql)) {
                return;
            }
            job->deliver(job->context, &profile);
        } else {
            rp_store_report(writer->store, RP_STORE_TROUBLE, NULL,
                            "gave up reading a profile from %s", writer->store->path);
            rp_job_give_up(writer->store, job);
        }
        free(take_first(&writer->fetches));
    }
}

static void report_change(writer_thread *writer) {
    rp_store *store = writer->store;
    store->is_failing = !rp_sql_is_well(&writer->sql);
    if (strcmp(writer->sql.cause, writer->reported_cause) == 0) {
        return;
    }
    memcpy(writer->reported_cause, writer->sql.cause, sizeof writer->reported_cause);
    if (rp_sql_is_well(&writer->sql)) {
        rp_store_report(store, RP_STORE_TROUBLE, NULL, "writing to %s works again", store->path);
    } else {
        rp_store_report(store, RP_STORE_TROUBLE, NULL, "cannot write to %s: %s; trying again",
                        store->path, writer->sql.cause);
    }
}

static void note_success(writer_thread *writer, uint32_t count) {
    rp_store *store = writer->store;
    writer->written_at = uv_hrtime();
    for (; count > 0; count--) {
        rp_job *job = take_first(&writer->backlog);
        if (job->kind == RP_JOB_RESULT) {
            store->saved_results++;
            rp_store_report(store, RP_STORE_NEWS, job->session,
                            "saved the result as match %lld, %s", (long long)job->match_id,
                            job->uuid);
            rp_webhook_wake(store->webhook);
        }
        retire(writer, job);
    }
}

static void note_failure(writer_thread *writer) {
    writer->retry_at = after(uv_hrtime(), RETRY_MS);
    writer->store->failed_writes++;
    while (writer->backlog.size > writer->store->options.queue_bytes) {
        give_up_first(writer);
    }
    uv_mutex_lock(&writer->lock);
    writer->failure_count++;
    memcpy(writer->failure_cause, writer->sql.cause, sizeof writer->failure_cause);
    uv_cond_broadcast(&writer->attempted);
    uv_mutex_unlock(&writer->lock);
}

static void write_batch(writer_thread *writer) {
    rp_sql *sql = &writer->sql;
    sql->cause[0] = '\0';
    rp_store_ensure_soundness(writer->store, sql);
    rp_sql_script(sql, "BEGIN IMMEDIATE");
    uint32_t count = 0;
    for (rp_job *job = writer->backlog.first; job != NULL && count < BATCH_JOBS; job = job->next) {
        rp_job_write(writer->store, sql, job);
        count++;
    }
    bool is_written = rp_sql_end(sql);
    report_change(writer);
    if (is_written) {
        note_success(writer, count);
    } else {
        note_failure(writer);
    }
}

// With the lock held. A disk that is only slow is given all the time that it needs.
static bool is_time_to_stop(const writer_thread *writer) {
    if (writer->finishing_since == 0 || writer->incoming.first != NULL) {
        return false;
    }
    uint64_t since =
        writer->written_at > writer->finishing_since ? writer->written_at : writer->finishing_since;
    return writer->backlog.first == NULL ||
           (writer->store->is_failing &&
            uv_hrtime() > after(since, writer->store->options.patience_ms));
}

// False when it is time to stop.
static bool await_work(writer_thread *writer) {
    uv_mutex_lock(&writer->lock);
    if (writer->incoming.first == NULL && !is_time_to_stop(writer)) {
        uint64_t now = uv_hrtime();
        if (writer->backlog.first == NULL && writer->fetches.first == NULL) {
            uv_cond_wait(&writer->posted, &writer->lock);
        } else if (writer->backlog.first == NULL || now < writer->retry_at) {
            uint64_t until = now < writer->retry_at ? writer->retry_at : after(now, RETRY_MS);
            uv_cond_timedwait(&writer->posted, &writer->lock, until - now);
        }
    }
    bool should_stop = is_time_to_stop(writer);
    writer->has_finished = should_stop;
    job_list jobs = writer->incoming;
    writer->incoming = (job_list){0};
    uv_mutex_unlock(&writer->lock);
    sort_out(writer, &jobs);
    return !should_stop;
}

static void give_up_all(writer_thread *writer) {
    rp_store *store = writer->store;
    if (writer->backlog.first != NULL) {
        rp_store_report(store, RP_STORE_LOSS, NULL,
                        "gave up writing to %s: %s; what is not saved (%llu) follows", store->path,
                        writer->reported_cause, (unsigned long long)store->queued_writes);
    }
    while (writer->backlog.first != NULL) {
        give_up_first(writer);
    }
    while (writer->fetches.first != NULL) {
        rp_job_give_up(store, writer->fetches.first);
        free(take_first(&writer->fetches));
    }
}

static void work(void *context) {
    writer_thread *writer = context;
    rp_store_ensure_soundness(writer->store, &writer->sql);
    while (await_work(writer)) {
        answer_fetches(writer);
        if (writer->backlog.first != NULL && uv_hrtime() >= writer->retry_at) {
            write_batch(writer);
        }
    }
    give_up_all(writer);
}

bool rp_writer_start(rp_store *store, sqlite3 *database) {
    writer_thread *writer = rp_allocate(1, sizeof *writer);
    store->writer = writer;
    writer->store = store;
    writer->sql.database = database;
    sqlite3_busy_timeout(database, LOCK_WAIT_MS);
    uv_mutex_init(&writer->lock);
    uv_cond_init(&writer->posted);
    uv_cond_init(&writer->attempted);
    writer->has_thread = uv_thread_create(&writer->thread, work, writer) == 0;
    return writer->has_thread;
}

// For what an operator does while the server stops.
static void write_alone(rp_store *store, rp_job *job) {
    bool is_written = false;
    if (job->kind != RP_JOB_FETCH) {
        rp_job_write(store, rp_desk_write(store), job);
        is_written = rp_desk_close(store, NULL, "job").outcome != RP_STORE_UNAVAILABLE;
    }
    if (!is_written) {
        rp_job_give_up(store, job);
    }
}

void rp_writer_post(rp_store *store, rp_job *job) {
    writer_thread *writer = store->writer;
    uv_mutex_lock(&writer->lock);
    bool is_too_late = writer->has_finished;
    if (!is_too_late) {
        writer->posted_count += job->kind != RP_JOB_FETCH;
        store->queued_writes += job->kind != RP_JOB_FETCH;
        job->number = writer->posted_count;
        append(&writer->incoming, job);
        uv_cond_signal(&writer->posted);
    }
    uv_mutex_unlock(&writer->lock);
    if (is_too_late) {
        write_alone(store, job);
        free(job);
    }
}

rp_settling rp_writer_settle(rp_store *store) {
    writer_thread *writer = store->writer;
    uint64_t deadline = after(uv_hrtime(), SETTLING_MS);
    uv_mutex_lock(&writer->lock);
    uint64_t wanted = writer->posted_count;
    uint64_t failures = writer->failure_count;
    for (uint64_t now = uv_hrtime();
         writer->settled_count < wanted && writer->failure_count == failures && now < deadline;
         now = uv_hrtime()) {
        uv_cond_timedwait(&writer->attempted, &writer->lock, deadline - now);
    }
    rp_settling settling = {.is_done = writer->settled_count >= wanted, .cause = "it is slow"};
    if (store->is_failing && writer->failure_count > 0) {
        memcpy(settling.cause, writer->failure_cause, sizeof settling.cause);
    }
    uv_mutex_unlock(&writer->lock);
    return settling;
}

void rp_writer_finish(rp_store *store) {
    writer_thread *writer = store->writer;
    if (writer->has_thread) {
        uv_mutex_lock(&writer->lock);
        writer->finishing_since = uv_hrtime();
        uv_cond_signal(&writer->posted);
        uv_mutex_unlock(&writer->lock);
        uv_thread_join(&writer->thread);
        writer->has_thread = false;
    }
}

void rp_writer_destroy(rp_store *store) {
    writer_thread *writer = store->writer;
    rp_database_close(writer->sql.database, store->damage[0] != '\0');
    uv_cond_destroy(&writer->posted);
    uv_cond_destroy(&writer->attempted);
    uv_mutex_destroy(&writer->lock);
    free(writer);
}
