// A worker that plays a replay in place of sessions, behind the same door.
#include "host/screening.h"

#include "host/parts.h"
#include "store/database.h"

#include <errno.h>
#include <unistd.h>

static void write_log_line(void *context, const char *line) {
    rp_log_write(context, RP_LOG_INFO, NULL, "%s", line);
}

// A mistyped folder would otherwise get a new database, and nobody would be banned.
static bool open_bans(rp_host *host, char *error, size_t error_size) {
    char path[PATH_MAX];
    if (!rp_database_name(host->options.data_folder, path) || access(path, F_OK) != 0) {
        snprintf(error, error_size, "cannot read the bans in %s: %s", path, strerror(errno));
        return false;
    }
    host->store = rp_host_open_store(host, error, error_size);
    return host->store != NULL;
}

bool rp_host_open_screening(rp_host *host, char *error, size_t error_size) {
    const rp_host_options *options = &host->options;
    rp_worker *worker = host->workers;
    worker->screened_at = uv_hrtime();
    worker->theatre = rp_theatre_create(
        &(rp_theatre_options){.file = options->replay,
                              .max_connections = rp_worker_connection_limit(options),
                              .outlet = rp_worker_outlet(worker),
                              .context = host->log,
                              .log = write_log_line});
    if (worker->theatre == NULL) {
        snprintf(error, error_size, "cannot show the replay: %s", options->replay->error);
        return false;
    }
    return options->data_folder == NULL || open_bans(host, error, error_size);
}

void rp_host_announce_screening(rp_host *host) {
    char address[RP_ADDRESS_TEXT_BYTES];
    rp_address_print(rp_listener_address(host->workers->listener), address, sizeof address);
    rp_log_write(host->log, RP_LOG_INFO, NULL,
                 "listening on %s (a replay, which plays while somebody watches)", address);
}

void rp_worker_screen(rp_worker *worker) {
    rp_host *host = worker->host;
    uint64_t now = uv_hrtime();
    double seconds = (double)(now - worker->screened_at) / RP_NANOSECONDS_IN_SECOND;
    worker->screened_at = now;
    if (!rp_theatre_advance(worker->theatre, seconds) && !host->has_lost_replay) {
        host->has_lost_replay = true;
        rp_log_write(host->log, RP_LOG_ERROR, NULL, "cannot show the replay: %s",
                     host->options.replay->error);
        rp_host_advance(host, RP_HOST_STOPPING);
    }
}

typedef struct {
    const rp_playback_wish *wish;
    rp_screening_report report;
} steering;

static void steer(void *context, rp_worker *worker) {
    steering *self = context;
    if (self->wish != NULL) {
        rp_theatre_obey(worker->theatre, *self->wish);
    }
    self->report = (rp_screening_report){rp_theatre_state(worker->theatre),
                                         rp_theatre_tick_rate(worker->theatre)};
}

rp_screening_report rp_host_steer_replay(rp_host *host, const rp_playback_wish *wish) {
    steering self = {.wish = wish};
    rp_errands_call(&host->workers->errands, steer, &self, NULL);
    return self.report;
}
