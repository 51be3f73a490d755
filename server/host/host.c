// A host's life: starting, serving, draining and stopping.
#include "host/crash.h"
#include "host/heap.h"
#include "host/parts.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

enum { ERROR_BYTES = 8192 };

#define EACH_WORKER(worker, host)                \
    for (rp_worker * (worker) = (host)->workers; \
         (worker) < (host)->workers + (host)->options.worker_count; (worker)++)

void rp_fill_standard_descriptors(void) {
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        if (fcntl(descriptor, F_GETFD) < 0) {
            open("/dev/null", O_RDWR);
        }
    }
}

static void prepare_process(const rp_host_options *options) {
    rp_fill_standard_descriptors();
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    fflush(stdout);
    rp_heap_stay_lazy();
    rp_crash_watch(options->logs_json);
}

static rp_host *create(const rp_host_options *options, rp_edition *edition, rp_log *log) {
    rp_host *host = rp_allocate(1, sizeof *host);
    host->options = *options;
    host->started_at = uv_hrtime();
    host->log = log;
    host->edition = edition != NULL ? rp_edition_hold(edition) : NULL;
    host->workers = rp_allocate(options->worker_count, sizeof *host->workers);
    host->addresses = rp_allocate(options->worker_count, sizeof *host->addresses);
    uv_mutex_init(&host->lock);
    uv_mutex_init(&host->opening_lock);
    uv_mutex_init(&host->reload_lock);
    EACH_WORKER (worker, host) {
        worker->host = host;
        worker->timekeeper.figures = &worker->figures;
        worker->number = (uint32_t)(worker - host->workers);
    }
    return host;
}

static bool check_capacity(const rp_host_options *options, char *error, size_t error_size) {
    uint32_t sessions =
        (options->session_count + options->worker_count - 1) / options->worker_count;
    if (sessions * options->terms.max_players > RP_MAX_LISTENER_CONNECTIONS) {
        snprintf(error, error_size,
                 "%u sessions of %u players are too many for one worker, which has %d connections: "
                 "lower --max-players or raise --workers",
                 sessions, options->terms.max_players, RP_MAX_LISTENER_CONNECTIONS);
        return false;
    }
    return true;
}

// The store comes last, so that a server that cannot start leaves no folder behind.
static bool open_parts(rp_host *host, char *error, size_t error_size) {
    host->loop =
        rp_loop_create((rp_loop_options){.socket = -1, .catches_signals = true}, error, error_size);
    if (host->loop == NULL || !check_capacity(&host->options, error, error_size) ||
        !rp_host_load_keys(host, error, error_size) || !rp_host_listen(host, error, error_size) ||
        !rp_host_open_gateway(host, error, error_size)) {
        return false;
    }
    if (host->options.replay != NULL) {
        return rp_host_open_screening(host, error, error_size);
    }
    host->store = rp_host_open_store(host, error, error_size);
    return host->store != NULL && rp_host_open_archive(host, error, error_size);
}

static bool start_workers(rp_host *host, char *error, size_t error_size) {
    if (host->options.replay != NULL) {
        rp_host_announce_screening(host);
    } else {
        rp_host_open_first_sessions(host);
        rp_host_announce(host);
    }
    EACH_WORKER (worker, host) {
        if (!rp_worker_start(worker)) {
            snprintf(error, error_size, "cannot start a thread for worker %u", worker->number + 1);
            return false;
        }
    }
    return rp_host_start_gateway(host, error, error_size);
}

rp_host *rp_host_start(const rp_host_options *options, rp_edition *edition) {
    prepare_process(options);
    rp_log *log = rp_log_open(options->logs_json);
    if (log == NULL) {
        fprintf(stderr, "riposte: cannot start a thread for the log\n");
        return NULL;
    }
    rp_host *host = create(options, edition, log);
    char error[ERROR_BYTES];
    if (!open_parts(host, error, sizeof error) || !start_workers(host, error, sizeof error)) {
        rp_log_write(log, RP_LOG_ERROR, NULL, "%s", error);
        rp_host_close(host);
        return NULL;
    }
    return host;
}

rp_host_phase rp_host_phase_of(const rp_host *host) {
    return host->phase;
}

void rp_host_advance(rp_host *host, rp_host_phase phase) {
    rp_host_phase former = host->phase;
    while (former < phase && !atomic_compare_exchange_weak(&host->phase, &former, phase)) {
    }
    EACH_WORKER (worker, host) {
        if (worker->loop != NULL) {
            rp_loop_wake(worker->loop);
        }
    }
    if (host->loop != NULL) {
        rp_loop_wake(host->loop);
    }
}

uint64_t rp_host_total(const rp_host *host, size_t offset) {
    uint64_t total = 0;
    EACH_WORKER (worker, host) {
        total += rp_figure_get((const void *)((const char *)&worker->figures + offset));
    }
    return total;
}

double rp_host_phase_seconds(const rp_host *host, rp_work_phase phase) {
    size_t offset = offsetof(rp_figures, phase_nanoseconds) + phase * sizeof(rp_figure);
    return rp_seconds_of(rp_host_total(host, offset));
}

// A first SIGTERM drains. A second, or SIGINT, does not wait.
static void wait_until(rp_host *host, uint64_t deadline) {
    int signal_number = rp_loop_wait(host->loop, deadline, false);
    if (signal_number != 0) {
        bool is_patient =
            signal_number == SIGTERM && !host->was_signalled && host->options.replay == NULL;
        host->was_signalled = true;
        rp_host_advance(host, is_patient ? RP_HOST_DRAINING : RP_HOST_STOPPING);
    }
}

static void drain(rp_host *host) {
    uint32_t seconds = host->options.drain_seconds;
    uint64_t deadline = uv_hrtime() + (uint64_t)seconds * RP_NANOSECONDS_IN_SECOND;
    rp_log_write(host->log, RP_LOG_INFO, NULL,
                 "draining: nobody may join, and matches have %u seconds to end", seconds);
    while (host->phase == RP_HOST_DRAINING && RP_HOST_TOTAL(host, sessions) > 0 &&
           uv_hrtime() < deadline) {
        uint64_t next_second = uv_hrtime() + RP_NANOSECONDS_IN_SECOND;
        wait_until(host, next_second < deadline ? next_second : deadline);
        rp_host_watch_keys(host);
    }
}

static void stop_workers(rp_host *host) {
    rp_host_advance(host, RP_HOST_STOPPING);
    EACH_WORKER (worker, host) {
        rp_worker_join(worker);
    }
    rp_gateway_stop(host->gateway);
}

// Only while there is no tick to hold up.
static void tidy_heap(rp_host *host) {
    if (RP_HOST_TOTAL(host, active_sessions) == 0 &&
        atomic_exchange(&host->has_freed_much, false)) {
        rp_heap_give_back();
    }
}

void rp_host_wait(rp_host *host) {
    while (host->phase == RP_HOST_SERVING) {
        wait_until(host, uv_hrtime() + RP_NANOSECONDS_IN_SECOND);
        rp_host_watch_keys(host);
        tidy_heap(host);
    }
    if (host->phase == RP_HOST_DRAINING) {
        drain(host);
    }
    stop_workers(host);
    if (host->store != NULL) {
        rp_store_finish(host->store);
    }
}

bool rp_host_close(rp_host *host) {
    stop_workers(host);
    bool has_saved_all =
        (host->store == NULL || rp_store_close(host->store)) && !host->has_lost_replay;
    rp_gateway_destroy(host->gateway);
    EACH_WORKER (worker, host) {
        rp_worker_close(worker);
    }
    rp_archive_close(host->archive);
    rp_log_close(host->log);
    // Last, so that a second signal cannot end the process before the results are written.
    rp_loop_destroy(host->loop);
    rp_edition_let_go(host->edition);
    rp_edition_let_go(host->art);
    uv_mutex_destroy(&host->lock);
    uv_mutex_destroy(&host->opening_lock);
    uv_mutex_destroy(&host->reload_lock);
    free(host->workers);
    free((void *)host->docks);
    free(host->addresses);
    free(host);
    return has_saved_all;
}

bool rp_host_is_healthy(const rp_host *host) {
    EACH_WORKER (worker, host) {
        if (rp_worker_is_stuck(worker)) {
            return host->phase == RP_HOST_STOPPING;
        }
    }
    return true;
}

const rp_host_options *rp_host_options_of(const rp_host *host) {
    return &host->options;
}

rp_log *rp_host_log(const rp_host *host) {
    return host->log;
}

rp_store *rp_host_store(const rp_host *host) {
    return host->store;
}

rp_edition *rp_host_edition(rp_host *host) {
    uv_mutex_lock(&host->lock);
    rp_edition *edition = rp_edition_hold(host->edition);
    uv_mutex_unlock(&host->lock);
    return edition;
}
