// Takes a trace of a host's workers: see docs/profiling.md.
#ifndef RP_HOST_TRACE_H
#define RP_HOST_TRACE_H

#include "content/text.h"
#include "host/host.h"

enum {
    RP_USUAL_TRACE_SECONDS = 5,
    RP_MAX_TRACE_SECONDS = 60,
    RP_MAX_TRACE_EVENTS = 200000, // shared equally among the workers
};

// For any thread but a worker's. Waits for so long, or until the host stops, and adds the trace to
// the text. False, at once, if another is being taken.
bool rp_host_trace(rp_host *host, uint32_t seconds, rp_text *text);

// A thread that takes one as soon as a session runs, and writes it to a file.
typedef struct rp_trace_job rp_trace_job;

// NULL after logging why not. The path must outlive it.
rp_trace_job *rp_trace_job_start(rp_host *host, const char *path, uint32_t seconds);

// Once the host is stopping. False if the file could not be written. Accepts NULL.
bool rp_trace_job_finish(rp_trace_job *job);

#endif
