#include "host/trace.h"

#include "host/parts.h"
#include "host/trace_format.h"

#include <errno.h>
#include <stdlib.h>

enum { STEP_MS = 20 };

struct rp_trace_job {
    rp_host *host;
    const char *path;
    uint32_t seconds;
    FILE *file;
    pthread_t thread;
    bool has_written;
};

static void lend_timeline(void *context, rp_worker *worker) {
    rp_timeline_begin(context, &worker->figures);
    worker->timekeeper.timeline = context;
}

static void take_timeline_back(void *context, rp_worker *worker) {
    (void)context;
    worker->timekeeper.timeline = NULL;
}

// A worker that is stuck gets no timeline. One that has stopped no longer writes to its own.
static void fill_timelines(rp_host *host, rp_timeline *timelines, uint32_t seconds) {
    bool is_lent[RP_MAX_WORKERS] = {0};
    for (uint32_t index = 0; index < host->options.worker_count; index++) {
        is_lent[index] = rp_errands_call(&host->workers[index].errands, lend_timeline,
                                         &timelines[index], rp_worker_is_stuck) == RP_ERRAND_DONE;
    }
    uint64_t deadline = uv_hrtime() + (uint64_t)seconds * RP_NANOSECONDS_IN_SECOND;
    while (host->phase != RP_HOST_STOPPING && uv_hrtime() < deadline) {
        uv_sleep(STEP_MS);
    }
    for (uint32_t index = 0; index < host->options.worker_count; index++) {
        if (is_lent[index]) {
            rp_errands_call(&host->workers[index].errands, take_timeline_back, NULL, NULL);
        }
    }
}

bool rp_host_trace(rp_host *host, uint32_t seconds, rp_text *text) {
    if (atomic_exchange(&host->is_tracing, true)) {
        return false;
    }
    uint32_t count = host->options.worker_count;
    rp_timeline *timelines = rp_allocate(count, sizeof *timelines);
    for (uint32_t index = 0; index < count; index++) {
        rp_timeline_create(&timelines[index], RP_MAX_TRACE_EVENTS / count);
    }
    fill_timelines(host, timelines, seconds);
    rp_trace_format(text, timelines, count, host->started_at);
    for (uint32_t index = 0; index < count; index++) {
        rp_timeline_release(&timelines[index]);
    }
    free(timelines);
    host->is_tracing = false;
    return true;
}

static void complain(const rp_trace_job *job, int error) {
    rp_log_write(job->host->log, RP_LOG_ERROR, NULL, "cannot write the trace to %s: %s", job->path,
                 strerror(error));
}

static bool is_worth_tracing(const rp_host *host) {
    return host->phase == RP_HOST_STOPPING || RP_HOST_TOTAL(host, active_sessions) > 0;
}

static void *trace_to_file(void *context) {
    rp_trace_job *job = context;
    rp_text text = {0};
    while (!is_worth_tracing(job->host) || !rp_host_trace(job->host, job->seconds, &text)) {
        uv_sleep(STEP_MS);
    }
    bool is_whole = fwrite(text.items, 1, text.count, job->file) == text.count;
    job->has_written = fclose(job->file) == 0 && is_whole;
    if (job->has_written) {
        rp_log_write(job->host->log, RP_LOG_INFO, NULL, "the trace is in %s", job->path);
    } else {
        complain(job, errno);
    }
    free(text.items);
    return NULL;
}

rp_trace_job *rp_trace_job_start(rp_host *host, const char *path, uint32_t seconds) {
    rp_trace_job *job = rp_allocate(1, sizeof *job);
    *job =
        (rp_trace_job){.host = host, .path = path, .seconds = seconds, .file = fopen(path, "we")};
    int error = job->file == NULL ? errno : pthread_create(&job->thread, NULL, trace_to_file, job);
    if (error == 0) {
        return job;
    }
    complain(job, error);
    if (job->file != NULL) {
        fclose(job->file);
    }
    free(job);
    return NULL;
}

bool rp_trace_job_finish(rp_trace_job *job) {
    if (job == NULL) {
        return true;
    }
    pthread_join(job->thread, NULL);
    bool has_written = job->has_written;
    free(job);
    return has_written;
}
